import assert from 'node:assert/strict';
import { test } from 'node:test';
import { checkPlugin, resolveFiles } from 'crg/testkit';
import plugin from './index.js';

const files = {
  'shop/tax.lua': 'local M = {}\n\nfunction M.add(price)\n  return price * 1.2\nend\n\nreturn M\n',
  'shop/till.lua': 'local tax = require("shop.tax")\n\nlocal function total(price)\n  return tax.add(price)\nend\n',
};

test('keeps the contract of a language', () => checkPlugin(plugin, { files }));

test('follows a call through an import', async () => {
  const graph = await resolveFiles(plugin.languages, files);
  assert.deepEqual(graph.targetsOf('shop/till.lua::total'), ['shop/tax.lua::M.add']);
});
