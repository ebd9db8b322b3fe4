import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import { faultOf, lostNames } from '../tools/api/report.js';

const saved = fs.readFileSync(new URL('../docs/api.txt', import.meta.url), 'utf8');

/** Runs outside jest, whose sandbox slows the compiler down severalfold. */
function evaluate(body: string) {
  const imports = `import ts from 'typescript';
    import commands from './dist/oclif-commands.js';
    import { commandLines, mcpSections } from './tools/api/front-ends.js';
    import { reportOf } from './tools/api/report.js';
    import { programOf, typeSections } from './tools/api/types.js';`;
  const options = { cwd: fileURLToPath(new URL('..', import.meta.url)), encoding: 'utf8' };
  return execFileSync(process.execPath, ['--input-type=module', '--eval', imports + body], options);
}

test('taking away a flag, an alias, a result key, a member or an export fails the check, by name', () => {
  const report = evaluate(String.raw`
    delete commands.review.flags.base;
    commands.impact.flags.quiet.char = undefined;
    const cuts = [/^ *hidesFromWildcard\?.*;$/m, /^ *impact_score: number;$/m, /^export const reviewPr .*$/m];
    const edit = (text) => text && cuts.reduce((left, cut) => left.replace(cut, ''), text);
    const sections = { ...typeSections(programOf({ edit })), Commands: commandLines(commands), ...await mcpSections() };
    process.stdout.write(reportOf(sections));`);
  const lost = [
    'Commands > review > --base',
    'Commands > impact > -q',
    'Types > ImpactedNode > impact_score',
    'Types > Language > hidesFromWildcard',
    'crg > reviewPr',
  ];
  expect(lostNames(saved, report)).toEqual(expect.arrayContaining(lost));
  expect(lostNames(saved, report).filter((name) => !/impact_score|reviewPr/.test(name))).toHaveLength(3);
  for (const name of lost) expect(faultOf(saved, report)).toContain(name);
});

test('a changed type or an added name fails the check too, and loses nothing', () => {
  expect(faultOf(saved, saved)).toBeUndefined();
  for (const other of [saved.replace('Community | undefined', 'Community'), `${saved}added\n`]) {
    expect(faultOf(saved, other)).toContain('differs');
    expect(lostNames(saved, other)).toEqual([]);
  }
});

test('every question has a named result, which the library exports', () => {
  const methods = /^Repository = \{\n(.*?)^\}/ms.exec(saved)![1];
  const results = [...methods.matchAll(/^ {2}(?:\w|\}).*=> Promise<(.*)$/gm)].map(([, result]) => result.slice(0, -1));
  expect(results.length).toBeGreaterThan(30);
  expect(results.filter((name) => !/^(void|number)$/.test(name) && !saved.includes(`\ntype ${name}\n`))).toEqual([]);
});

test('a TypeScript plugin that was written against the first release compiles', () => {
  const faults = evaluate(`
    const file = ts.sys.resolvePath('e2e/fixtures/released-plugin/plugin.ts');
    const program = programOf({ otherFiles: [file] });
    const faults = ts.getPreEmitDiagnostics(program, program.getSourceFile(file));
    process.stdout.write(ts.formatDiagnostics(faults, ts.createCompilerHost({})));`);
  expect(faults).toBe('');
});
