// Scores a tool's call graph against what a compiler says about the same corpus.
//
// GRAPH: {nodes: [{qualified_name, name, kind, file_path, line_start, line_end}],
//         edges: [{kind, source, target, file_path, line}]}, with lines counted from 1.
// Only CALLS edges whose source and target are both qualified names of nodes count.
//
// Truth (truth/NAME.calls.json.gz): {digest, units, calls, neutral}
//   units    [file, name, line_start, line_end]: an outermost function, a method ("Class.method"),
//            a class (with its constructors and field initialisers) or a file ("<file>").
//            Nested functions belong to the unit around them. Overloads are scored as one unit.
//   calls    [caller, callee] indexes: the compiler resolves a call, `new` or JSX site to the callee.
//   neutral  pairs that are neither right nor wrong: overriders and implementers of a callee (or of
//            the caller itself), functions used as values, and namesakes of unresolvable calls.
//
// An edge's caller is its source node, which also checks who the tool says is calling.
// A source node that is only the class or file around the true caller is a miss, but not wrong.

const FILE_UNIT = '<file>';
const SLACK = 2; // lines by which a node may miss the unit of the same name

/** "pkg.Type.method(int)" becomes "method". */
const shortName = (name) =>
  String(name ?? '')
    .replace(/(?<=[\w$])[(<].*$/s, '')
    .split(/[.:#/]/)
    .pop();

/** Maps a tool's nodes to truth units. Overloads share the `id` of the first one. */
export function unitIndex(truth) {
  const units = truth.units.map(([file, name, start, end], id) => ({
    id,
    file,
    name,
    start,
    end,
    short: shortName(name),
  }));
  const byFile = new Map();
  for (const unit of units) (byFile.get(unit.file) ?? byFile.set(unit.file, []).get(unit.file)).push(unit);
  const size = (unit) => (unit.name === FILE_UNIT ? Number.MAX_SAFE_INTEGER : unit.end - unit.start);
  for (const list of byFile.values()) {
    list.sort((a, b) => size(b) - size(a) || a.id - b.id); // outermost first
    const ids = new Map();
    list.forEach((unit, i) => {
      unit.parent = list
        .slice(0, i)
        .findLast((u) => size(u) > size(unit) && u.start <= unit.start && unit.end <= u.end);
      const key = `${unit.parent?.id} ${unit.name}`;
      unit.id = ids.get(key) ?? ids.set(key, unit.id).get(key);
    });
  }

  /** The unit that a node is, or else the unit that it lies in. */
  function ofNode(node) {
    const list = byFile.get(node.file_path);
    if (!list || /^file$/i.test(node.kind)) return list?.[0];
    const start = node.line_start || 1;
    const end = Math.max(start, node.line_end || 0);
    const name = shortName(node.name);
    const gap = (u) => Math.max(0, u.start - end, start - u.end);
    const distance = (u) => Math.abs(u.start - start) + Math.abs(u.end - end);
    const namesakes = list.filter((u) => u.name !== FILE_UNIT && u.short === name && gap(u) <= SLACK);
    if (namesakes.length) return namesakes.sort((a, b) => gap(a) - gap(b) || distance(a) - distance(b))[0];
    // Comments and decorators move a node's first line but not its last.
    const around = list.findLast((u) => u.start <= start && end <= u.end) ?? list[0];
    const shifted = list.find((u) => u.end === end && start < u.start && u.start - start < start - around.start);
    return shifted ?? around;
  }

  return { units, ofNode };
}

function rates(right, wrong, missed) {
  const ratio = (a, b) => (b ? a / b : 0);
  return {
    precision: ratio(right, right + wrong),
    recall: ratio(right, right + missed),
    f1: ratio(2 * right, 2 * right + wrong + missed),
    right,
    wrong,
    missed,
  };
}

/** Returns {all, cross_file, edges, misses, wrong}. */
export function scoreCalls(truth, graph) {
  const { units, ofNode } = unitIndex(truth);
  const keyOf = ({ caller, callee }) => `${caller.id} ${callee.id}`;
  const pairsOf = (list) =>
    new Map(
      list
        .map(([a, b]) => ({ caller: units[a], callee: units[b] }))
        .filter((pair) => pair.caller.id !== pair.callee.id)
        .map((pair) => [keyOf(pair), pair]),
    );
  const [calls, neutral] = [pairsOf(truth.calls), pairsOf(truth.neutral)];
  const coarse = new Set(); // true calls, credited to the class or file around the caller
  for (const { caller, callee } of calls.values()) {
    for (let outer = caller.parent; outer; outer = outer.parent) coarse.add(keyOf({ caller: outer, callee }));
  }

  const nodes = new Map(graph.nodes.map((node) => [node.qualified_name, node]));
  const edges = { calls: 0, dangling: 0, outside: 0, self: 0 };
  const found = new Map();
  for (const edge of graph.edges.filter((e) => e.kind === 'CALLS')) {
    edges.calls++;
    const [source, target] = [nodes.get(edge.source), nodes.get(edge.target)];
    if (!source || !target) {
      edges.dangling++;
      continue;
    }
    const caller = ofNode(source);
    const pair = { caller, callee: ofNode(target), edge };
    if (!caller || !pair.callee) edges.outside++;
    else if (caller.id === pair.callee.id) edges.self++;
    else if (!found.has(keyOf(pair))) found.set(keyOf(pair), pair);
  }

  const right = [...calls.values()].filter((pair) => found.has(keyOf(pair)));
  const misses = [...calls.values()].filter((pair) => !found.has(keyOf(pair)));
  const excused = (pair) => neutral.has(keyOf(pair)) || coarse.has(keyOf(pair));
  const wrong = [...found.values()].filter((pair) => !calls.has(keyOf(pair)) && !excused(pair));
  const over = (test) => rates(...[right, wrong, misses].map((pairs) => pairs.filter(test).length));
  const label = (unit) => `${unit.file}:${unit.start} ${unit.name}`;
  const describe = ({ caller, callee, edge }) => ({
    caller: label(caller),
    callee: label(callee),
    ...(edge && { line: edge.line, target: edge.target }),
  });
  return {
    all: over(() => true),
    cross_file: over((pair) => pair.caller.file !== pair.callee.file),
    edges: { ...edges, neutral_pairs: found.size - right.length - wrong.length },
    misses: misses.map(describe),
    wrong: wrong.map(describe),
  };
}
