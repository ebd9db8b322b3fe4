import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import type { Framework } from '@crg/core';
import type { Files } from '../memory-world.js';
import type { Ask } from './services.js';

const TABLES = ['texts', 'results', 'calls', 'decorators', 'classes', 'variables'] as const;

function checkTables(framework: Framework): void {
  const { id, families, aliases = {} } = framework;
  const rules = TABLES.flatMap((table) => Object.entries(framework[table] ?? {}));
  const readsCode = rules.length > 0 || framework.modules !== undefined || framework.imports !== undefined;
  assert.ok(!readsCode || families?.length, `the framework "${id}" has rules for code, so it must name its families`);
  for (const [pattern, rule] of rules)
    assert.equal(typeof rule, 'function', `${id}: the rule for ${pattern} must be a function`);
  for (const pattern of [...rules.map(([key]) => key), ...Object.values(aliases)]) {
    for (const one of pattern.trim().split(/\s+/)) {
      assert.equal(one.split('{').length, one.split('}').length, `${id}: the braces of ${one} do not pair up`);
    }
  }
}

/** Patterns are sound, no rule fails on these files, and reading the files again gives the same graph. */
export async function checkFrameworks(frameworks: readonly Framework[], files: Files, ask: Ask): Promise<void> {
  frameworks.forEach(checkTables);
  if (frameworks.length === 0 || Object.keys(files).length === 0) return;
  await ask({ files }, async (repository) => {
    const first = await repository.export();
    const failures = (await repository.routes()).warnings.filter((warning) =>
      /rule failed|cannot be read/.test(warning),
    );
    assert.deepEqual(failures, [], 'a rule must not throw');
    for (const [name, text] of Object.entries(files)) fs.writeFileSync(path.join(repository.root, name), `${text}\n`);
    await repository.status();
    for (const [name, text] of Object.entries(files)) fs.writeFileSync(path.join(repository.root, name), text);
    assert.deepEqual(await repository.export(), first, 'a rule must depend on nothing but what it is given');
  });
}
