import { posix } from 'node:path';
import { ancestorsOf, type NodePlace, type PublicApi, type TextFile } from '@crg/core';
import type { Snapshot } from '@crg/indexer';
import type { ApiChange } from '@crg/reports';
import { lostApi, onlyGained, projectOf, type LostApi, type World } from '@crg/resolver';
import type { Change } from './change.js';
import { signatureIn } from './signatures.js';

const REASONS: Record<LostApi['cause'], string> = {
  missing: 'it was public, and is gone or no longer exported',
  hidden: 'it is no longer public',
  arguments: 'it no longer takes what it took',
};

interface Revision {
  world: World;
  textOf(path: string): string | undefined;
}

/** The files through which outside code reaches these, by their language and the name that imports them. */
function entriesOf(
  revision: Revision,
  paths: readonly string[],
  manifests: (api: PublicApi) => string[],
): Map<string, string> {
  const { world } = revision;
  const project = projectOf(world);
  const read = (path: string): TextFile[] => {
    const text = revision.textOf(path);
    return text === undefined ? [] : [{ path, text }];
  };
  const languages = new Set([...world.sources].flatMap((path) => world.languageOf(path) ?? []));
  const entries = new Map<string, string>();
  for (const language of languages) {
    const { publicApi: api, family = language.id } = language;
    const isOwn = (path: string): boolean =>
      world.sources.has(path) ? world.languageOf(path) === language : !!api?.manifest.test(posix.basename(path));
    const own = paths.filter((path) => isOwn(path) && !language.isTestFile?.(path, project));
    if (!api || own.length === 0) continue;
    const known = manifests(api);
    for (const file of own.flatMap(read)) {
      const around = ancestorsOf(file.path).flatMap((folder) => known.filter((one) => ancestorsOf(one)[0] === folder));
      const [manifest] = around.flatMap(read);
      for (const [name, entry] of Object.entries(manifest ? api.entries(file, manifest, project) : {}))
        if (world.sources.has(entry)) entries.set(`${family} ${name}`, entry);
    }
  }
  return entries;
}

function signatureAt({ world, textOf }: Revision, place: NodePlace | undefined): string | undefined {
  return place && signatureIn(textOf(place.file), world.factsOf(place.file)!.symbols[place.symbol]);
}

/** The public symbols of packages that can be published, which are gone or no longer take what they took. */
export function lostSymbols({ comparison, files }: Change, head: Snapshot): ApiChange[] {
  const isSkipped = (path: string): boolean => head.skipped.some((file) => file.path === path);
  const paths = files.map(({ path }) => path).filter((path) => !isSkipped(path));
  const manifests = ({ manifest }: PublicApi): string[] =>
    [...new Set([...head.world.configs, ...head.graph.files(), ...paths])].filter((path) =>
      manifest.test(posix.basename(path)),
    );
  const mayLose = (path: string): boolean =>
    !comparison.world.sources.has(path) || !onlyGained(comparison.world, head.world, path);
  const before = entriesOf(comparison, paths.filter(mayLose), manifests);
  if (before.size === 0) return [];
  const after = entriesOf(head, [...new Set([...paths, ...before.values()])], manifests);
  const pairs = [...before].map(([name, path]) => [path, after.get(name)] as const);
  return lostApi(
    comparison.world,
    head.world,
    pairs.filter(([path]) => !isSkipped(path)),
    (path) => head.textOf(path),
  ).map((lost) => ({
    qualified_name: lost.name,
    reason: REASONS[lost.cause],
    before: signatureAt(comparison, lost.before) ?? lost.name.slice(lost.name.indexOf('::') + 2),
    after: signatureAt(head, lost.after) ?? null,
  }));
}
