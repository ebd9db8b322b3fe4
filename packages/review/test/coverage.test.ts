import fs from 'node:fs';
import { edited, scratch } from './support.js';

const lamp = (dim, idle) =>
  `def glow(on):\n    if on:\n        return 1\n    return ${dim}\n\n\ndef hum():\n    return ${idle}\n`;
const BEFORE = {
  'home/lamp.py': lamp(0, 0),
  'shop/lamp.py': '',
  'test_lamp.py': 'from home.lamp import glow\ndef test_glow():\n    glow(True)\n',
};
const HITS = Object.entries({ 1: 1, 2: 1, 3: 1, 4: 0, 7: 1, 8: 1 });
const each = (spell) => HITS.map(([line, hits]) => spell(line, hits)).join('');
const lcov = (path) => `TN:\nSF:${path}\n${each((line, hits) => `DA:${line},${hits}\n`)}end_of_record\n`;

async function reportWith(text, ask = 'detectChanges') {
  const coverage = `${scratch()}/report`;
  fs.writeFileSync(coverage, text);
  return (await edited(BEFORE, { 'home/lamp.py': lamp(2, 2) }))[ask]({
    coverage,
    ...(ask === 'review' && { format: 'text' }),
  });
}

test.each([
  [
    'lcov from another machine, as Windows saves it',
    `\ufeff${lcov('C:\\work\\home\\lamp.py').replaceAll('\n', '\r\n')}`,
  ],
  [
    'Cobertura',
    `<?xml version="1.0"?><coverage><sources><source>/ci/home</source></sources><packages><package><classes>
      <class filename="lamp.py"><lines>${each((line, hits) => `<line number="${line}" hits="${hits}"/>`)}</lines></class>
      </classes></package></packages></coverage>`,
  ],
  [
    'JaCoCo',
    `<!DOCTYPE report PUBLIC "-//JACOCO//DTD Report 1.1//EN" "report.dtd"><report><package name="home">
      <sourcefile name="lamp.py">${each((line, hits) => `<line nr="${line}" ci="${hits}"/>`)}</sourcefile></package></report>`,
  ],
  ['a Go profile', `mode: set\n${each((line, hits) => `example.com/m/home/lamp.py:${line}.1,${line}.9 1 ${hits}\n`)}`],
])('%s overrules the graph', async (_, text) => {
  const { test_gaps, changed_functions, warnings } = await reportWith(text);
  const seen = changed_functions.map(({ name, uncovered_lines, factors }) => [
    name,
    uncovered_lines,
    factors.find(({ id }) => id === 'test-coverage').value,
  ]);
  expect([test_gaps.map(({ name }) => name), seen.sort(), warnings]).toEqual([
    ['glow'],
    [
      ['glow', [4], 0],
      ['hum', [], 1],
    ],
    [],
  ]);
});

test('the packet names the lines that did not run', async () => {
  expect((await reportWith(lcov('home/lamp.py'), 'review')).content).not.toContain('No test reaches');
  expect((await reportWith(lcov('home/lamp.py'), 'review')).content).toMatch(
    /No test ran:\n +glow home\/lamp.py:1 line 4\n/,
  );
});

test.each([
  [lcov('lamp.py'), /names no file/],
  [`${lcov('home/lamp.py')}SF:home/lamp.py\nDA:99,1\n`, /past the end of home\/lamp.py/],
])('a report that does not fit is named and not used', async (text, warning) => {
  const { test_gaps, warnings } = await reportWith(text);
  expect([test_gaps.map(({ name }) => name), warnings]).toEqual([['hum'], [expect.stringMatching(warning)]]);
});

test.each(['{"total": 1}', '<coverage><class', 'SF:a.py\nDA:x,1\n'])('%j is an error', async (text) => {
  await expect(reportWith(text)).rejects.toMatchObject({
    code: 'usage',
    message: expect.stringContaining('cannot be read'),
  });
});
