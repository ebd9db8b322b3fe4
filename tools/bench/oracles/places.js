// Turns what an oracle says by file and line into pairs of units.
//
//   units  [file, name, line_start, line_end, is_function]
//   sites  [file, line, "call" or "neutral", [file, line, name?]], or [file, line, "unresolved", name]
import fs from 'node:fs';
import path from 'node:path';

export function pairsFromPlaces(dir, files, { units: declared, sites }) {
  const lineCount = (file) => fs.readFileSync(path.join(dir, file), 'utf8').split('\n').length;
  const distinct = [...new Map(declared.map((unit) => [JSON.stringify(unit), unit])).values()];
  const encloses = (outer, inner) =>
    outer !== inner && outer[0] === inner[0] && outer[2] < inner[2] && inner[3] <= outer[3];
  const functions = distinct.filter((unit) => unit[4]);
  // What is nested in a function belongs to it.
  const outermost = distinct.filter((unit) => files.includes(unit[0]) && !functions.some((one) => encloses(one, unit)));
  const units = [
    ...files.map((file) => [file, '<file>', 1, lineCount(file)]),
    ...outermost.map((unit) => unit.slice(0, 4)),
  ];
  const byFile = new Map(files.map((file) => [file, []]));
  units.forEach((unit, id) => byFile.get(unit[0]).push(id));
  const size = (id) => (units[id][1] === '<file>' ? Infinity : units[id][3] - units[id][2]);
  for (const ids of byFile.values()) ids.sort((a, b) => size(a) - size(b));
  // One line may declare several units, which only a name tells apart.
  const unitAt = (file, line, name) => {
    const around = byFile.get(file)?.filter((id) => units[id][2] <= line && line <= units[id][3]) ?? [];
    return around.find((id) => units[id][1] === name) ?? around[0];
  };

  const truth = { units, calls: [], neutral: [], unresolved: [] };
  for (const [file, line, how, target] of sites) {
    const caller = unitAt(file, line);
    const neighbours = byFile.get(file)?.filter((id) => units[id][2] === line && units[id][3] === line) ?? [];
    const callee = how === 'unresolved' ? target : unitAt(...target);
    if (caller === undefined || callee === undefined) continue;
    truth[how === 'call' ? 'calls' : how].push([caller, callee]);
    if (how === 'call') truth.neutral.push(...neighbours.map((id) => [id, callee]));
  }
  return truth;
}
