// An nx plugin that gives every workspace its lint, typecheck and test targets. nx.json names their inputs.
import fs from 'node:fs';
import path from 'node:path';
import { reachOfTests } from './imports.js';
import { ROOT } from './workspaces.js';

/** Code that runs elsewhere, such as in a browser, has a tsconfig.json of its own. */
const tsconfigsIn = (dir) =>
  fs
    .readdirSync(path.join(ROOT, dir, 'src'), { recursive: true })
    .filter((file) => path.basename(file) === 'tsconfig.json')
    .map((file) => path.join(dir, 'src', file));

function inputOf(file) {
  const isFolder = fs.statSync(file, { throwIfNoEntry: false })?.isDirectory();
  return path.posix.join('{workspaceRoot}', ...path.relative(ROOT, file).split(path.sep), isFolder ? '**/*' : '');
}

function targetsOf(dir) {
  const { workspaces, paths } = reachOfTests(dir);
  return {
    lint: { command: `node tools/lint.js ${dir}`, cache: true, inputs: ['default', 'lintRules'] },
    typecheck: {
      command: [`node tools/typecheck.js ${dir}`, ...tsconfigsIn(dir).map((file) => `tsc -p ${file}`)].join(' && '),
      cache: true,
      inputs: ['source', '^source', 'toolchain'],
    },
    test: {
      command: `npm run --silent jest -- --passWithNoTests ${dir}/`,
      cache: true,
      // The build puts the grammars and the page's assets in place.
      dependsOn: ['tools:build'],
      inputs: [
        'default',
        '^source',
        'testRunner',
        ...(workspaces.length > 0 ? [{ input: 'source', projects: workspaces }] : []),
        ...paths.map(inputOf),
      ],
    },
  };
}

export const createNodes = [
  '{packages,plugins}/*/package.json',
  (manifests) =>
    manifests.map((file) => {
      const dir = path.posix.dirname(file);
      return [file, { projects: { [dir]: { projectType: 'library', targets: targetsOf(dir) } } }];
    }),
];
