import fs from 'node:fs';
import path from 'node:path';
import ts from 'typescript';
import { ROOT, publicEntries } from './workspaces.js';

/** For each workspace, the names of it that a public entry exports again. */
export function publicNames() {
  const names = {};
  for (const { file } of publicEntries()) {
    const { statements } = ts.createSourceFile(
      file,
      fs.readFileSync(path.join(ROOT, file), 'utf8'),
      ts.ScriptTarget.Latest,
    );
    for (const { moduleSpecifier, exportClause } of statements.filter(ts.isExportDeclaration)) {
      if (!moduleSpecifier?.text.startsWith('@crg/')) continue;
      (names[moduleSpecifier.text] ??= []).push(
        ...exportClause.elements.map((one) => (one.propertyName ?? one.name).text),
      );
    }
  }
  return names;
}
