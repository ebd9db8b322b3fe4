// Scores a call graph against the calls that a test run made: `[file, line, name, [file, line]]`, from a place in the
// caller to the first line of the method that ran. A run shows no call that is wrong, so there is only recall.
import fs from 'node:fs';
import path from 'node:path';

const CONSTRUCTORS = ['initialize', '__construct'];

/**
 * A pair of symbols is found if an edge leads to the method, to one that it overrides, or to the class that it
 * constructs. Pairs whose caller never spells the name, such as operators and `send`, are counted apart.
 */
export function scoreObserved({ calls }, { nodes, edges }, dir) {
  const size = (node) => (node.kind === 'File' ? Infinity : node.line_end - node.line_start);
  const byFile = new Map();
  for (const node of nodes.toSorted((a, b) => size(a) - size(b)))
    byFile.set(node.file_path, [...(byFile.get(node.file_path) ?? []), node]);
  const nodeAt = (file, line) => byFile.get(file)?.find((node) => node.line_start <= line && line <= node.line_end);
  const targets = new Map();
  for (const { kind, source, target } of edges)
    targets.set(`${kind} ${source}`, [...(targets.get(`${kind} ${source}`) ?? []), target]);
  const along = (kind, name) => targets.get(`${kind} ${name}`) ?? [];
  const above = (kinds, name) => {
    const found = new Set([name]);
    for (const one of found) for (const next of kinds.flatMap((kind) => along(kind, one))) found.add(next);
    return [...found];
  };

  const pairs = new Map();
  for (const [file, line, name, place] of calls) {
    const [caller, callee] = [nodeAt(file, line), nodeAt(...place)];
    if (!caller || !callee || caller === callee) continue;
    const lines = fs.readFileSync(path.join(dir, file), 'utf8').split('\n');
    const words = lines
      .slice(caller.line_start - 1, caller.line_end)
      .join('\n')
      .match(/\w+/g);
    const isConstructor = CONSTRUCTORS.includes(name);
    const [called, owner] = [along('CALLS', caller.qualified_name), callee.qualified_name.replace(/\.[^.]*$/, '')];
    const isFound =
      above(['OVERRIDES'], callee.qualified_name).some((one) => called.includes(one)) ||
      (isConstructor && called.some((one) => above(['INHERITS', 'IMPLEMENTS'], one).includes(owner)));
    const isSpelled = isConstructor || words.includes(name.replace(/[?!=]$/, ''));
    const key = `${caller.qualified_name} -> ${callee.qualified_name}`;
    if (!pairs.get(key)?.isSpelled) pairs.set(key, { isFound, isSpelled, at: `${file}:${line}` });
  }
  const all = [...pairs.values()];
  const spelled = all.filter(({ isSpelled }) => isSpelled);
  const share = (list) => list.filter(({ isFound }) => isFound).length / list.length;
  return {
    rates: { recall: share(spelled), recall_of_all: share(all) },
    misses: [...pairs].flatMap(([key, { isFound, isSpelled, at }]) =>
      isSpelled && !isFound ? `missed ${at} ${key}` : [],
    ),
  };
}
