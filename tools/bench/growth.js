// Reviews shapes that generated or heavily typed code takes, as a first commit, at one size and at ten times that.
import fs from 'node:fs';
import path from 'node:path';
import { commit } from './corpus.js';
import { judged, measure, scratch } from './run.js';

const FACTOR = 10;

const repeated = (count, textOf) => Array.from({ length: count }, (_, i) => textOf(i)).join('');
const goModule = (text) => ({ 'go.mod': 'module example.com/m\n\ngo 1.22\n', 'a.go': `package a\n${text}` });
const goType = (i, methods) =>
  `type T${i} struct{}\n${methods.map((name) => `func (t *T${i}) ${name}() {}\n`).join('')}`;
const overload = (i) => `  get<P>(path: P, ...handlers: [${'Handler<E, P>, '.repeat(i + 1)}]): void;\n`;

/** The smaller size, and the files at a size. */
const SHAPES = {
  'a shared method': [
    200,
    (n) => goModule(repeated(n, (i) => `${goType(i, ['Reset', `X${i}`])}type I${i} interface { Reset(); X${i}() }\n`)),
  ],
  'many implementers': [
    100,
    (n) =>
      goModule(repeated(n, (i) => goType(i, ['Close'])) + repeated(100, (i) => `type I${i} interface{ Close() }\n`)),
  ],
  'tuple overloads': [
    6,
    (n) => ({
      'app.ts': `export class Context<E> { text() {} }
type Handler<E, P> = (context: Context<E>, path: P) => void;
export class App<E> {\n${repeated(n, overload)}  get(...all: any[]) {}\n}\n`,
      'use.ts': `import { App } from './app';
const app = new App<string>();\n${repeated(1000, (i) => `app.get('/${i}', (context) => context.text());\n`)}`,
    }),
  ],
  'a reopened module': [
    150,
    (n) =>
      Object.fromEntries(
        Array.from({ length: n }, (_, i) => [
          `rule${i}.rb`,
          `module Gem\n  module Rules\n    class Rule${i} < Rule0\n      def run${i} = run0\n    end\n  end\nend\n`,
        ]),
      ),
  ],
  'a bundle on one line': [500, (n) => ({ 'a.js': repeated(n, (i) => `function f${i}(a){return a?f0(${i}):"${i}"}`) })],
  'a rebound name': [
    500,
    (n) => ({ 'a.py': `class A:\n    def m(self) -> "A":\n        return self\nx = A()\n${'x = x.m()\n'.repeat(n)}` }),
  ],
};

function secondsFor(files) {
  const repo = scratch();
  for (const [file, text] of Object.entries(files)) fs.writeFileSync(path.join(repo, file), text);
  commit(repo);
  return measure({ repo }, [['review', '--json']], 'verdict').seconds;
}

export const growth = () =>
  Object.entries(SHAPES).flatMap(([name, [size, filesAt]]) => {
    const [small, large] = [size, FACTOR * size].map((n) => secondsFor(filesAt(n)));
    return judged(name, `${small.toFixed(2)} s, then ${large.toFixed(2)} s`, large / small, { most: FACTOR });
  });
