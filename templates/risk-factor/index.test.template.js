import assert from 'node:assert/strict';
import { test } from 'node:test';
import { checkPlugin, withRepository } from 'crg/testkit';
import plugin from './index.js';

test('keeps the contract of a risk factor', () => checkPlugin(plugin));

test('counts the lines of a changed function', async () => {
  const sample = {
    files: { 'price.js': 'export function price() {\n  return 1;\n}\n' },
    change: { 'price.js': 'export function price() {\n  const base = 1;\n  return base;\n}\n' },
  };
  const report = await withRepository([plugin], sample, (repository) => repository.detectChanges());
  const factor = report.changed_functions[0].factors.find(({ id }) => id === 'PLUGIN_NAME');
  assert.equal(factor.value, 4);
});
