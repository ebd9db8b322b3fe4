import fs from 'node:fs';
import path from 'node:path';
import { byQualifiedName, compareText, counted, CrgError, type GraphNode } from '@crg/core';
import type { UnanalysedFile } from '@crg/reports';
import { distinctSorted } from '../answers/records.js';
import { nearest } from '../answers/spelling.js';
import type { Change } from '../change/change.js';
import type { RevisionRequest, Revisions } from '../git/revisions.js';
import { type Inquiry, isWithin } from '../repository/inquiry.js';
import { type Seeds, seedsOf } from './blast-radius.js';
import { supposedEdit } from './supposed-edit.js';

/** What a question starts from: some files as a whole, one symbol, or a change. */
export interface Scope {
  revisions?: Revisions;
  change?: Change;
  files: string[];
  seeds: Required<Seeds>;
  /** The seeds as results list them. */
  nodes: GraphNode[];
  unanalysed: UnanalysedFile[];
  warnings: string[];
  /** A file's text at the head, or else at the base. */
  textOf(path: string): string | undefined;
}

const MAX_FAULTS = 3;

export const bySourceOrder = (a: GraphNode, b: GraphNode): number =>
  compareText(a.file_path, b.file_path) || a.line_start - b.line_start || byQualifiedName(a, b);

/** A File of code stands among the seeds only for its symbols. */
const isListed = ({ kind, traits }: GraphNode): boolean => kind !== 'File' || traits.includes('data');

function noSuchFile({ graph }: Inquiry, file: string): CrgError {
  const [similar] = nearest(file, graph.files(), (known) => known);
  return new CrgError(
    `There is no file ${file} in the repository.${similar ? ` Did you mean ${similar}?` : ''}`,
    'usage',
  );
}

/** A source file that could not be indexed may hold a dependent of anything. */
export function skippedWarning(
  { snapshot: { skipped, faults } }: Inquiry,
  named: readonly UnanalysedFile[] = [],
): string[] {
  const unread = faults.slice(0, MAX_FAULTS).map(({ path, reason }) => `${path}: ${reason.replace(/\.$/, '')}.`);
  if (faults.length > MAX_FAULTS)
    unread.push(`The wiring of ${counted(faults.length - MAX_FAULTS, 'more file')} could not all be read.`);
  const others = skipped
    .filter((file) => !named.some(({ file_path }) => file_path === file.path))
    .map((file) => file.path)
    .sort();
  if (others.length === 0) return unread;
  return [
    ...unread,
    `Uses in skipped files are unknown: ${others.slice(0, 3).join(', ')}${others.length > 3 ? ` and ${others.length - 3} more` : ''}.`,
  ];
}

async function scopeOfFiles(inquiry: Inquiry, given: readonly string[], isOnDisk: boolean): Promise<Scope> {
  const { graph, snapshot } = inquiry;
  const [indexed, missing, unanalysed] = [new Set<string>(), [] as string[], [] as UnanalysedFile[]];
  for (const wanted of distinctSorted(given.map(inquiry.pathOf))) {
    const found = graph.nodesIn(wanted).length > 0 ? [wanted] : graph.files().filter((file) => isWithin(file, wanted));
    const skipped = snapshot.skipped.filter((file) => isWithin(file.path, wanted));
    for (const file of found) indexed.add(file);
    unanalysed.push(...skipped.map(({ path: file_path, reason }) => ({ file_path, reason })));
    if (found.length + skipped.length > 0) continue;
    const exists = isOnDisk ? fs.existsSync(path.join(inquiry.root, wanted)) : snapshot.textOf(wanted) !== undefined;
    if (exists) unanalysed.push({ file_path: wanted, reason: 'it is ignored, or no language plugin reads it' });
    else missing.push(wanted);
  }
  // A list of changed files may name those that the change deleted.
  const change = missing.length > 0 ? await inquiry.change().catch(() => undefined) : undefined;
  for (const file of missing)
    if (!change?.files.some((changed) => changed.path === file)) throw noSuchFile(inquiry, file);
  const deleted = (change ? [...change.symbols, ...change.wiring] : []).filter(({ node }) =>
    missing.includes(node.file_path),
  );
  const present = [...indexed].flatMap((file) => graph.nodesIn(file));
  const broken = [...indexed].flatMap(
    (file) =>
      snapshot.world
        .factsOf(file)
        ?.errorLines.slice(0, 1)
        .map((line) => `${file}:${line}`) ?? [],
  );
  return {
    files: distinctSorted([...indexed, ...missing, ...unanalysed.map(({ file_path }) => file_path)]),
    seeds: { present, deleted, rewired: [], fieldUsers: [] },
    nodes: [...present, ...deleted.map(({ node }) => node)].filter(isListed).sort(bySourceOrder),
    unanalysed,
    warnings: [
      ...broken.map((place) => `${place} has a syntax error, so symbols around it may be missed.`),
      ...skippedWarning(inquiry, unanalysed),
    ],
    textOf: (file) => snapshot.textOf(file) ?? change?.comparison.textOf(file),
  };
}

export async function scopeOf(
  inquiry: Inquiry,
  args: RevisionRequest & { changedFiles?: string[]; wholeFiles?: boolean; symbol?: string },
): Promise<Scope> {
  if (args.symbol !== undefined) {
    if (args.changedFiles?.length) throw new CrgError('Give either files or a symbol.', 'usage');
    const edit = supposedEdit(inquiry, args.symbol);
    const files = distinctSorted(edit.nodes.map(({ file_path }) => file_path));
    return { ...edit, files, unanalysed: [], warnings: skippedWarning(inquiry), textOf: inquiry.snapshot.textOf };
  }
  if (args.changedFiles?.length)
    return scopeOfFiles(inquiry, args.changedFiles, args.head === undefined && args.prNumber === undefined);
  const change = await inquiry.change();
  const seeds = seedsOf(inquiry, change);
  if (args.wholeFiles) seeds.present = change.files.flatMap((file) => inquiry.graph.nodesIn(file.path));
  const changed = new Set(change.seeds.map(({ node }) => node));
  const nodes = [...seeds.present, ...seeds.deleted.map(({ node }) => node)].filter(
    (node) => isListed(node) || changed.has(node),
  );
  return {
    revisions: change.revisions,
    change,
    files: change.files.map((file) => file.path),
    seeds,
    nodes: nodes.sort(bySourceOrder),
    unanalysed: change.unanalysed,
    warnings: [...change.warnings, ...skippedWarning(inquiry, change.unanalysed)],
    textOf: (file) => inquiry.snapshot.textOf(file) ?? change.comparison.textOf(file),
  };
}
