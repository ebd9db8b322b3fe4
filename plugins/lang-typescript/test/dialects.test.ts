import { resolveFiles } from '@crg/testkit';
import plugin from '../src/index.js';
import { edges, factsOf } from './support.js';

async function callsIn(files) {
  const parser = await plugin.languages[0].createParser();
  expect(Object.entries(files).flatMap(([path, text]) => parser.parse(path, text).errorLines)).toEqual([]);
  const { edges } = await resolveFiles(plugin.languages, files);
  return edges.flatMap(({ kind, line, target }) => (kind === 'CALLS' ? `${line} ${target}` : [])).sort();
}

test("Astro's front matter, expressions, components and scripts are code", async () => {
  const page = [
    '---',
    "import Card from './Card.astro';",
    "import { list, title, track } from './data';",
    'const items: string[] = list();',
    '---',
    '<script src="a.js" />',
    "<h1>It's {title()}</h1>",
    "{items.map((list) => <Card name={list()}>isn't</Card>)}",
    '<script>track();</script>',
  ];
  const data = 'export function list() {}\nexport function title() {}\nexport function track() {}\n';
  expect(await callsIn({ 'page.astro': page.join('\n'), 'Card.astro': '<p />', 'data.ts': data })).toEqual([
    '4 data.ts::list',
    '7 data.ts::title',
    '8 Card.astro',
    '9 data.ts::track',
  ]);
});

test("Flow's annotations hide no call", async () => {
  const lines = [
    'import typeof * as All from "all";',
    'export opaque type Id: string = {| +a?: (string, number) => void |};',
    'class A<+T>\n  implements B<T, void>, C\n{ +name: "é" = "é"; }',
    'function one(a: ?string): %checks { return (a: any); }',
    'export component Card(title: string) renders A { return one(title); }',
  ];
  expect(await callsIn({ 'a.js': lines.join('\n') })).toEqual(['7 a.js::one']);
});

test("Qt's translations hold no code and no syntax error", async () => {
  const text = '<?xml version="1.0"?>\n<!DOCTYPE TS>\n<TS><source>class de(x) of the function de(y)</source></TS>\n';
  const { symbols, sites, errorLines } = await factsOf(text, 'app_fr.ts');
  expect([symbols.map(({ kind }) => kind), sites, errorLines]).toEqual([['File'], [], []]);
});

test("a handler in Vue's markup may have several statements", async () => {
  const page =
    '<template><a @click="day = shift(day); if (day) save()" /></template>\n' +
    '<script setup>\nlet day = 0;\nfunction shift(n) {}\nfunction save() {}\n</script>\n';
  expect(await edges({ 'a.vue': page })).toEqual(['a.vue → a.vue::save', 'a.vue → a.vue::shift']);
});
