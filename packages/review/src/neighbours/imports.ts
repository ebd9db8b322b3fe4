import type { EdgeRecord, Language, ResolvedFile } from '@crg/core';
import type { Comparison, Snapshot } from '@crg/indexer';
import {
  type BrokenUse,
  changedLookups,
  createResolver,
  findBreaks,
  nameAt,
  overlaid,
  type Source,
  type World,
} from '@crg/resolver';
import { parserOf } from '../files/parsers.js';

/** How another checkout uses this one. Sources and places are its own, and targets are this one's. */
export interface Crossings {
  edges: EdgeRecord[];
  broken: BrokenUse[];
}

/**
 * The other checkout is laid into this one as a folder, so each language finds packages as it does in a monorepo. The
 * folder sorts last, and lies two deep: a link such as `../lib` must not meet a folder of this repository.
 */
const MOUNT = '~with/~/';

const unmounted = (text: string): string => text.replaceAll(MOUNT, '');
const familyOf = ({ family, id }: Language): string => family ?? id;

async function mounted(other: Snapshot, families: ReadonlySet<string>): Promise<Map<string, Source>> {
  const sources = new Map<string, Source>();
  for (const path of other.world.sources) {
    const [language, known] = [other.world.languageOf(path)!, other.world.factsOf(path)!];
    if (!families.has(familyOf(language))) continue;
    // A package's name may come from its folder.
    const isPlaced = known.declarations.some((one) => one.package !== undefined);
    const facts = isPlaced ? (await parserOf(language)).parse(MOUNT + path, other.textOf(path)!) : known;
    sources.set(MOUNT + path, { language, facts });
  }
  return sources;
}

function edgesOut(world: World, path: string, { edges }: ResolvedFile, { graph }: Snapshot): EdgeRecord[] {
  return edges.flatMap(({ kind, source, target, line }) => {
    const user = source.file.startsWith(MOUNT) && graph.node(unmounted(nameAt(world, source)));
    if (!user || target.file.startsWith(MOUNT)) return [];
    // Where names are global, both may declare one, and the other checkout means its own.
    const { name } = world.factsOf(target.file)!.symbols[target.symbol];
    if (graph.edgesFrom(user).some((own) => own.line === line && own.kind === kind && own.target.name === name))
      return [];
    return { kind, source: user.qualified_name, target: nameAt(world, target), file_path: unmounted(path), line };
  });
}

/** What another checkout imports from this one, at the head and, given a change, at the base. */
export async function importsBy(other: Snapshot, { world }: Snapshot, comparison?: Comparison): Promise<Crossings> {
  const worlds = [world, comparison?.world ?? world];
  const families = new Set(worlds.flatMap((one) => [...one.sources].map((path) => familyOf(one.languageOf(path)!))));
  const sources = await mounted(other, families);
  const configs = new Map([...other.world.configs].map((path) => [MOUNT + path, other.world.read(path)]));
  const [head, base] = worlds.map((one) => overlaid(one, sources, configs));
  const resolver = createResolver(head);
  const resolved = [...sources.keys()].map((path) => ({ path, file: resolver.resolveFile(path) }));
  const edges = resolved.flatMap(({ path, file }) => edgesOut(head, path, file, other));
  if (!comparison) return { edges, broken: [] };
  const changed = changedLookups(
    base,
    head,
    comparison.changes.map(({ path }) => path),
  );
  const affected = resolved.filter(({ file }) => file.lookups.some((key) => changed.has(key))).map(({ path }) => path);
  const before = createResolver(base);
  return {
    edges: [...edges, ...affected.flatMap((path) => edgesOut(base, path, before.resolveFile(path), other))],
    broken: findBreaks(base, head, affected).map((use) => JSON.parse(unmounted(JSON.stringify(use))) as BrokenUse),
  };
}
