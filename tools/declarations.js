// Writes the type declarations of the libraries to dist/types/, with relative imports, so that they need no other
// package of ours.
import fs from 'node:fs';
import path from 'node:path';
import ts from 'typescript';
import { ROOT, readJson } from './workspaces.js';

export const WORKSPACE_IMPORT = /(?<=(?:from |import\()['"])@crg\/[^'"]+/g;
const OUT = path.join(ROOT, 'dist/types');
const { paths } = readJson('tsconfig.base.json').compilerOptions;

function relativeImport(from, specifier) {
  const target = path.join(OUT, paths[specifier][0].replace(/\.ts$/, '.js'));
  return `./${path.relative(path.dirname(from), target).replaceAll(path.sep, '/')}`;
}

/** Calls `write` with each declaration file's path under `outDir`, and its text. */
export function emitDeclarations(outDir, write) {
  const { options, fileNames } = ts.parseJsonConfigFileContent(readJson('tsconfig.json'), ts.sys, ROOT);
  const emitting = {
    noEmit: false,
    noCheck: true,
    declaration: true,
    emitDeclarationOnly: true,
    rootDir: ROOT,
    outDir,
  };
  const libraries = fileNames.filter((file) => !file.includes('/packages/cli/src/'));
  const { diagnostics } = ts
    .createProgram(libraries, { ...options, ...emitting })
    .emit(undefined, (file, text) => write(file, text));
  if (diagnostics.length) throw new Error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost(options)));
}

export function writeFile(file, text) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text);
}

if (process.argv[1] === import.meta.filename) {
  emitDeclarations(OUT, (file, text) =>
    writeFile(
      file,
      text.replace(WORKSPACE_IMPORT, (name) => relativeImport(file, name)),
    ),
  );
}
