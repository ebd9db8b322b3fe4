// The calls in a crate, by `rust-analyzer scip`. Dependencies are absent, so what passes through them is unresolved.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { scratch } from '../run.js';

// The numbers of SCIP's fields.
const INDEX = { documents: 2 };
const DOCUMENT = { path: 1, occurrences: 2 };
const OCCURRENCE = { range: 1, symbol: 2, roles: 3, enclosingRange: 7 };

function* varints(bytes, cursor = { at: 0 }) {
  while (cursor.at < bytes.length) {
    let [value, scale] = [0, 1];
    for (; bytes[cursor.at] & 0x80; scale *= 128) value += (bytes[cursor.at++] & 0x7f) * scale;
    yield value + bytes[cursor.at++] * scale;
  }
}

/** A protobuf message as lists of values, by field. SCIP has only varints and strings of bytes. */
function fieldsOf(bytes) {
  const [fields, cursor] = [{}, { at: 0 }];
  const numbers = varints(bytes, cursor);
  for (const tag of numbers) {
    const { value } = numbers.next();
    (fields[tag >> 3] ??= []).push(tag & 7 ? bytes.subarray(cursor.at, (cursor.at += value)) : value);
  }
  return fields;
}

function indexOf(dir, { edition, features = [] }) {
  const work = scratch();
  fs.cpSync(dir, work, { recursive: true, filter: (file) => !/Cargo\.toml$|\.git$/.test(file) });
  const cfg = ['test', ...features.map((name) => `feature="${name}"`)];
  const crates = [{ root_module: 'src/lib.rs', display_name: 'corpus', edition, deps: [], cfg }];
  fs.writeFileSync(
    path.join(work, 'rust-project.json'),
    JSON.stringify({ sysroot_src: process.env.RUST_SRC_PATH, crates }),
  );
  execFileSync('rust-analyzer', ['scip', '.'], { cwd: work, stdio: ['ignore', 'ignore', 'inherit'] });
  return fieldsOf(fs.readFileSync(path.join(work, 'index.scip')));
}

function occurrencesIn(dir, document) {
  const file = String(document[DOCUMENT.path][0]);
  const lines = fs.readFileSync(path.join(dir, file), 'utf8').split('\n');
  const occurrences = (document[DOCUMENT.occurrences] ?? []).map(fieldsOf).map((fields) => {
    const [row, from, to] = varints(fields[OCCURRENCE.range][0]);
    const extent = [...varints(fields[OCCURRENCE.enclosingRange]?.[0] ?? [])];
    const bytes = Buffer.from(lines[row]);
    return {
      file,
      line: row + 1,
      name: String(bytes.subarray(from, to)),
      before: String(bytes.subarray(0, from)),
      after: String(bytes.subarray(to)),
      symbol: String(fields[OCCURRENCE.symbol]?.[0]),
      isDefinition: fields[OCCURRENCE.roles]?.[0] & 1,
      lastLine: (extent.length === 4 ? extent[2] : row) + 1,
    };
  });
  const known = new Set(occurrences.map(({ line, name }) => `${line} ${name}`));
  // In a macro's body, under a `cfg` that is off, or on a value of unknown type.
  const unresolved = lines.flatMap((text, row) =>
    (text.match(/\w+(?=!?\(|::<| \{)/g) ?? []).flatMap((name) =>
      known.has(`${row + 1} ${name}`) ? [] : [[file, row + 1, 'unresolved', name]],
    ),
  );
  return { occurrences, unresolved };
}

export function analyseRust(dir, options) {
  const documents = indexOf(dir, options)[INDEX.documents].map((bytes) => occurrencesIn(dir, fieldsOf(bytes)));
  const occurrences = documents.flatMap((document) => document.occurrences);
  const isFunction = ({ symbol }) => /(\)\.|!)$/.test(symbol);
  const definitions = occurrences.filter((one) => one.isDefinition && (isFunction(one) || one.symbol.endsWith('#')));
  const bySymbol = new Map();
  for (const one of definitions) bySymbol.set(one.symbol, [...(bySymbol.get(one.symbol) ?? []), one]);
  const sites = occurrences.flatMap((use) => {
    const targets = (!use.isDefinition && bySymbol.get(use.symbol)) || [];
    const how = targets.length === 1 && isFunction(use) && /^(!|\(|::<)/.test(use.after) ? 'call' : 'neutral';
    return targets.map(({ file, line, name }) => [use.file, use.line, how, [file, line, name]]);
  });
  const isWritten = ({ before }) => /\b(fn|struct|enum|trait|type|union|macro_rules!) $/.test(before);
  // What a macro generates is a unit only as a callee, and its extent is not known.
  const used = new Set(occurrences.flatMap(({ isDefinition, symbol }) => (isDefinition ? [] : symbol)));
  const named = definitions.flatMap((one) =>
    isWritten(one) ? one : isFunction(one) && used.has(one.symbol) ? { ...one, lastLine: one.line } : [],
  );
  return {
    units: named.map((one) => [one.file, one.name, one.line, one.lastLine, isFunction(one)]),
    sites: [...sites, ...documents.flatMap((document) => document.unresolved)],
  };
}
