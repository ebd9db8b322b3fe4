import fs from 'node:fs';
import path from 'node:path';
import { corpusDir, loadSpec } from './corpus.js';
import { output, scratch } from './run.js';

/** In each, a function's body gains a call and its file a new export. */
export const EDITS = {
  django: {
    file: 'django/utils/text.py',
    symbol: 'slugify',
    apply: (text, n) =>
      `${text.replace('    if allow_unicode:', `    probe_${n}()\n$&`)}\n\ndef probe_${n}():\n    return ${n}\n`,
  },
  effect: {
    file: 'src/Option.ts',
    symbol: 'fromIterable',
    apply: (text, n) =>
      `${text.replace('  for (const a of collection) {', `  probe${n}()\n$&`)}\nexport const probe${n} = () => ${n}\n`,
  },
};

export const DETECT = ['detect-changes', '--base', 'HEAD', '--json'];

export function cloneOf(name) {
  const repo = scratch();
  output('git', ['clone', '-q', corpusDir(loadSpec(name)), '.'], repo);
  return repo;
}

/** Each call of the result makes an edit that no earlier one made. */
export function editorOf(repo, { file, apply }) {
  const original = fs.readFileSync(path.join(repo, file), 'utf8');
  let edits = 0;
  return () => fs.writeFileSync(path.join(repo, file), apply(original, edits++));
}
