// node tools/bench/gate-compilers.js [--edits N] [--seed S]... [--show] [CORPUS...]
// Makes N seeded edits of each breaking kind, one at a time, and compares crg's broken sites with the compiler's new
// errors. What lies inside the edited declaration is no use of it, and is left out on both sides. Exits 1 if a figure
// is short of its target. The figures are those of all seeds together.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { openRepository } from '../../dist/index.js';
import { EDITS } from './breaking-edits.js';
import { closeCompilers, COMPILERS } from './compilers.js';
import { cached, corpusDir, loadSpec, sourceFiles } from './corpus.js';
import { judged, output, scratch } from './run.js';

/** A compiler that rejects an import says nothing more of the name's uses in that file. */
const FAILED_IMPORT =
  /no exported member|is not exported|is not a module|Cannot find module|unknown import symbol|Import .* could not be resolved/;

/** A function's overload signatures are part of its declaration. */
const OWN_OVERLOAD = /overload signature is not compatible with its implementation|reportInconsistentOverload/;

const options = {
  edits: { type: 'string', default: '3' },
  seed: { type: 'string', default: ['1'], multiple: true },
  show: { type: 'boolean' },
};
const { values, positionals } = parseArgs({ allowPositionals: true, options });
if (!(Number(values.edits) >= 1) || positionals.some((name) => !Object.hasOwn(COMPILERS, name))) {
  console.error(`usage: gate-compilers.js [--edits N] [--seed S]... [--show] [${Object.keys(COMPILERS).join('|')}...]`);
  process.exit(2);
}

const hashOf = (...parts) => createHash('sha1').update(JSON.stringify(parts)).digest('hex');
const placeOf = ({ file, line }) => `${file}:${line}`;
const byPlace = (items) => [...new Map(items.map((item) => [placeOf(item), item])).values()];

/** The lines of the declaration that starts at an offset, by its indentation, with the annotations above it. */
function spanAt(text, offset) {
  const lines = text.split('\n');
  const first = text.slice(0, offset).split('\n').length;
  const depth = lines[first - 1].search(/\S/);
  const next = lines.findIndex((line, at) => at >= first && /^\s*[^\s)]/.test(line) && line.search(/\S/) <= depth);
  const start = lines.slice(0, first - 1).findLastIndex((line) => !/^\s*@/.test(line)) + 2;
  return [start, next < 0 ? lines.length : next + Number(/^\s*\}/.test(lines[next]))];
}

const isOverloaded = (text, name) =>
  text.split(new RegExp(`^export function ${name}\\b`, 'm')).length > 2 ||
  new RegExp(`overload\\n *(async )?def ${name}\\(`).test(text);

/** The edits of one kind, drawn from the names that the corpus spells more than once. crg has no say in the draw. */
function draw(texts, seed, kind, [pattern, replacement]) {
  const counts = new Map();
  for (const word of [...texts.values()].join('\n').match(/\w+/g)) counts.set(word, (counts.get(word) ?? 0) + 1);
  const candidates = [...texts]
    .filter(([file]) => !file.endsWith('_test.go'))
    .flatMap(([file, text]) => [...text.matchAll(pattern)].map((match) => ({ file, text, match })))
    .filter(({ match }) => counts.get(match.groups.name) > 1)
    // To edit one signature of an overloaded function breaks the function itself.
    .filter(({ text, match }) => !isOverloaded(text, match.groups.name))
    .map((one) => ({ ...one, rank: hashOf(seed, kind, one.file, one.match.index) }))
    .sort((a, b) => (a.rank < b.rank ? -1 : 1));
  return candidates.slice(0, Number(values.edits)).map(({ file, text, match }) => {
    const once = Object.assign(new RegExp(pattern.source, 'my'), { lastIndex: match.index });
    const edited = replacement && text.replace(once, replacement);
    return { kind, file, edited, name: match.groups.name, span: spanAt(text, match.index) };
  });
}

function score(edit, errors, sites) {
  const isOutside = ({ file, line, message }) =>
    file !== edit.file || ((line < edit.span[0] || line > edit.span[1]) && !OWN_OVERLOAD.test(message));
  const [rejected, named] = [errors, sites].map((items) => byPlace(items.filter(isOutside)));
  const isAmong = (items, item) => items.some((other) => placeOf(other) === placeOf(item));
  const followsImport = (site) =>
    rejected.some(({ file, message }) => file === site.file && FAILED_IMPORT.test(message));
  const unconfirmed = named.filter((site) => !isAmong(rejected, site) && !followsImport(site));
  const missed = rejected.filter((error) => !isAmong(named, error));
  if (values.show) {
    console.log(`${edit.kind}: ${edit.name} in ${edit.file}: ${rejected.length} rejected, ${named.length} named`);
    for (const [label, items] of Object.entries({ unconfirmed, missed }))
      for (const item of items) console.log(`  ${label} ${placeOf(item)} ${item.message}`);
  }
  return {
    edits: 1,
    sites: named.length,
    confirmed: named.length - unconfirmed.length,
    rejected: Number(rejected.length > 0),
    tripped: Number(rejected.length > 0 && named.length > 0),
    lines: rejected.length,
    found: rejected.length - missed.length,
  };
}

async function scoresOf(name) {
  const [spec, { scope, folder = '', errors, revision = [] }] = [loadSpec(name), COMPILERS[name]];
  const dir = path.join(scratch(), folder);
  output('git', ['clone', '-q', corpusDir(spec), dir]);
  const files = sourceFiles(dir).filter((file) => scope.test(file));
  const texts = new Map(files.map((file) => [file, fs.readFileSync(path.join(dir, file), 'utf8')]));
  // The compiler's answers are kept, so that a second run only asks crg.
  const compile = async (edit) => {
    const kept = path.join(
      cached(`errors-${hashOf(spec, edit.file, edit.edited, ...revision)}`, () => {}),
      'errors',
    );
    const present = files.filter((one) => fs.existsSync(path.join(dir, one)));
    if (!fs.existsSync(kept)) fs.writeFileSync(kept, JSON.stringify(await errors(dir, present, spec.oracle, edit)));
    return JSON.parse(fs.readFileSync(kept));
  };
  const known = new Set((await compile({})).map((error) => placeOf(error) + error.message));
  const repository = await openRepository(dir, { dataDir: scratch() });
  const scores = [];
  const kinds = Object.entries(EDITS[spec.language]);
  const drawn = values.seed.flatMap((seed) => kinds.flatMap(([kind, rule]) => draw(texts, seed, kind, rule)));
  // An edit that several seeds draw counts once.
  for (const edit of new Map(drawn.map((one) => [hashOf(one.file, one.edited), one])).values()) {
    const target = path.join(dir, edit.file);
    if (edit.edited) fs.writeFileSync(target, edit.edited);
    else fs.rmSync(target);
    const { breaking_changes } = await repository.detectChanges({ base: 'HEAD', maxResults: 10000 });
    const sites = breaking_changes.flatMap((one) =>
      one.sites.map(({ file_path: file, line, reason: message }) => ({ file, line, message })),
    );
    const fresh = (await compile(edit)).filter((error) => !known.has(placeOf(error) + error.message));
    const [inErrors, inSites] = [fresh, sites].map((items) => items.filter(({ file }) => scope.test(file)));
    scores.push({ corpus: name, kind: edit.kind, ...score(edit, inErrors, inSites) });
    fs.writeFileSync(target, texts.get(edit.file));
  }
  await repository.close();
  return scores;
}

const all = [];
for (const name of positionals.length > 0 ? positionals : Object.keys(COMPILERS)) all.push(...(await scoresOf(name)));
closeCompilers();
const sum = (scores, key) => scores.reduce((total, one) => total + one[key], 0);
const FIGURES = [
  ['sites confirmed', 'confirmed', 'sites', 0.99],
  ['edits that trip', 'tripped', 'rejected', 0.95],
  ['lines named', 'found', 'lines', 0.85],
];
const groupsBy = (key) =>
  [...new Set(all.map((one) => one[key]))].map((group) => [group, all.filter((one) => one[key] === group)]);
for (const [group, scores] of [...groupsBy('corpus'), ...groupsBy('kind')]) {
  const cells = FIGURES.map(([label, part, whole]) => `${sum(scores, part)}/${sum(scores, whole)} ${label}`);
  console.log(`${group.padEnd(26)}${scores.length} edits, ${cells.join(', ')}`);
}
const short = FIGURES.flatMap(([label, part, whole, least]) =>
  judged(label, `${sum(all, part)} of ${sum(all, whole)}`, sum(all, part) / sum(all, whole), { least }),
);
process.exitCode = short.length > 0 ? 1 : 0;
