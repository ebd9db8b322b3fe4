import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { output, repositoryOf, scratch } from './scratch.js';

const onPath = process.env.PATH.split(path.delimiter).flatMap((folder) =>
  ['chromium', 'chromium-browser'].map((name) => path.join(folder, name)),
);
const executablePath = process.env.CHROMIUM ?? onPath.find(fs.existsSync);
const HOSTILE = '</script><img src=x onerror="document.title=1"> `@all` \'q\'';

const numbered = (count, line) => Array.from({ length: count }, (_, i) => line(i)).join('\n');
const rate = (value) => `export function rate() {\n  return ${value};\n}\n`;

const WIDE = [
  {
    'core/rate.js': rate(1),
    'core/fees.js': `import { rate } from './rate.js';\n${numbered(20, (i) => `export const fee${i} = () => rate();`)}\n`,
    'shop/items.js': `import * as fees from '../core/fees.js';
${numbered(600, (i) => `export const item${i} = () => fees.fee${i % 20}();`)}\n`,
    'rate.test.js': `import { rate } from './core/rate.js';\ntest(${JSON.stringify(HOSTILE)}, () => rate());\n`,
  },
  { 'core/rate.js': rate(2) },
];
const SHOP = [
  {
    'package.json': '{"scripts": {"test": "jest"}, "devDependencies": {"jest": "30"}}',
    'core/rate.js': rate(1),
    'core/old.js': 'export function gone() {}\n',
    'core/use.js': `import * as old from './old.js';\nimport { rate } from './rate.js';\nconsole.log(rate());
export const fee = () => rate();\n${numbered(9, (i) => `export const user${i} = () => old.gone();`)}\n`,
    'other/rate.js': rate(5),
    ...Object.fromEntries(
      [0, 1, 2, 3].map((i) => [
        `benchmarks/b${i}.js`,
        `import { fee } from '../core/use.js';\nexport const b = () => fee();\n`,
      ]),
    ),
    'rate.test.js': "import { rate } from './core/rate.js';\ntest('rates', () => rate());\n",
  },
  { 'core/rate.js': rate(2), 'other/rate.js': rate('[6]') },
];
const MIXED = [
  {
    'total.py': 'def total(rows):\n    for row in rows:\n        add(row)\n    save()\n',
    'sum.c': 'int sum(int a) { return a; }\n',
    'tests/test_sum.c': 'int sum(int a);\nvoid test_sum(void) { sum(1); }\n',
  },
  {
    'total.py': 'def total(rows):\n    for row in rows:\n        add(row)\n        save()\n',
    'sum.c': 'int sum(int a) { return a + 1; }\n',
  },
];

function pageOf(root, ...flags) {
  const file = path.join(scratch(), 'new/folder/review.html');
  output(root, ['visualize', '-o', file, ...flags]);
  return pathToFileURL(file).href;
}

(executablePath ? describe : describe.skip)(
  'the HTML report, in Chromium (skipped unless it is on PATH or in CHROMIUM)',
  () => {
    let browser, page, trouble, wide, shop, shopRoot, mixed;
    beforeAll(async () => {
      wide = pageOf(repositoryOf(...WIDE), '--max-results', '120');
      shopRoot = repositoryOf(...SHOP);
      fs.rmSync(path.join(shopRoot, 'core/old.js'));
      shop = pageOf(shopRoot);
      mixed = pageOf(repositoryOf(...MIXED));
      const args = ['--disable-background-networking', '--disable-component-update'];
      browser = await chromium.launch({ executablePath, args });
    });
    afterEach(async () => {
      await page.close();
      expect(trouble).toEqual([]);
    });
    afterAll(() => browser?.close());

    /** Any request or script error is trouble. */
    async function open(url, options = {}) {
      page = await browser.newPage({ viewport: { width: 1400, height: 800 }, ...options });
      trouble = [];
      page.on('request', (request) => request.url().startsWith(url) || trouble.push(request.url()));
      page.on('pageerror', (error) => trouble.push(error.message));
      await page.goto(url);
    }
    const find = (selector) => page.locator(`main:not([hidden]) ${selector}`);
    const texts = (selector) => find(selector).allTextContents();
    const row = (name) => page.getByRole('option', { name });
    const isInView = (locator) =>
      locator.evaluate((element) => {
        const { left, top, height } = element.getBoundingClientRect();
        return element.contains(document.elementFromPoint(left + 2, top + height / 2));
      });
    /** Asks the graph a question, once it has been drawn anew. */
    async function graph(question) {
      await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
      return (await find('.graph').evaluateHandle((container) => container._cyreg.cy)).evaluate(question);
    }

    test('shows what broke on the first screen, and on the symbol', async () => {
      await open(shop);
      expect(await page.locator('.level').textContent()).toBe('broken');
      expect(await isInView(find('.card.broke li').first())).toBe(true);
      expect((await texts('.card.broke li')).filter((text) => text.includes('calls'))).toHaveLength(9);
      expect(await row('gone breaks uses').getAttribute('aria-selected')).toBe('true');
      expect((await texts('aside .broke code')).join()).toContain('user8 = () => old.gone()');
    });

    test("shows a changed symbol's diff, and its users with their lines and edges, top-level code too", async () => {
      await open(shop);
      await row('core/rate.js').click();
      expect([await texts('.diff .removed'), await texts('.diff .added')]).toEqual([
        ['2 −  return 1;'],
        ['2 +  return 2;'],
      ]);
      expect(await texts('.uses li')).toEqual([
        'use.js (top level) core/use.js:3console.log(rate());',
        'fee core/use.js:4export const fee = () => rate();',
        expect.stringContaining('rate.test.js:2'),
      ]);
      const linked = await graph((cy) => cy.edges('.related').map((edge) => edge.target().data('label')));
      expect(linked.sort()).toEqual(['fee', 'rates', 'use.js (top level)']);
      expect(await find('aside .bar').getAttribute('aria-label')).toMatch(/test-coverage 0\.\d+/);
    });

    test('labels a large graph where there is room, and follows the chosen symbol', async () => {
      await open(wide);
      expect(await texts('.group')).toEqual(['Changed, in reading order (1)', '1 hop away (21)', '2 hops away (99)']);
      expect(await texts('nav .note')).toEqual(['501 more are left out. Raise --max-results.']);
      const labelledShare = () =>
        graph((cy) => {
          const { x1, x2, y1, y2 } = cy.extent();
          const seen = cy.nodes('.symbol').filter((node) => {
            const { x, y } = node.position();
            return x > x1 && x < x2 && y > y1 && y < y2;
          });
          return seen.filter((node) => node.style('label')).length / seen.length;
        });
      const fromAfar = await labelledShare();
      for (let step = 0; step < 6; step++) await page.getByLabel('Zoom in').click();
      await page.getByRole('option').last().click();
      const chosen = await graph((cy) => {
        const [node] = cy.nodes('.chosen');
        const { x, y } = node.renderedPosition();
        return [node.style('label'), x > 0 && x < cy.width() && y > 0 && y < cy.height()];
      });
      expect(chosen).toEqual([...(await texts('h2')), true]);
      expect(fromAfar).toBeGreaterThan(0.05);
      expect(await labelledShare()).toBeGreaterThan(Math.max(0.5, fromAfar));
    });

    test('names the test files of a C function, and says that no command is known', async () => {
      await open(mixed);
      expect((await texts('.tests')).join()).toMatch(/Test files \(1\).*No command is known for tests\/test_sum\.c/);
    });

    test('shows an edit that only indents a line', async () => {
      await open(mixed);
      await row('total.py').click();
      expect(await texts('.diff .added')).toEqual(['4 +    save()']);
    });

    test('has the command to copy, the test files and the test gaps near the top', async () => {
      await open(shop, { permissions: ['clipboard-read', 'clipboard-write'] });
      for (const text of ['Copy', 'Test files (1) rate.test.js', 'Test gaps (1) rate'])
        expect(await isInView(page.getByText(text))).toBe(true);
      await page.getByText('Copy').click();
      await page.getByText('Copied').waitFor();
      expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(/jest.*rate\.test\.js/);
    });

    test("lists each community's changed files, deleted ones too", async () => {
      await open(shop);
      await page.getByRole('tab', { name: 'Communities' }).click();
      await row('old.js').click();
      expect((await texts('aside')).join()).toMatch(
        /in core.*2 changed.*core\/old\.js deleted.*core\/rate\.js modified/,
      );
      expect((await texts('aside')).join()).not.toContain('mostly in benchmarks');
    });

    test('at 390 px a tap brings the details into view, and the graph lets the page scroll', async () => {
      await open(shop, { viewport: { width: 390, height: 700 }, hasTouch: true });
      await row('other/rate.js').tap();
      expect([await isInView(find('aside h2')), await isInView(find('.diff .added'))]).toEqual([true, true]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
      await find('.legend').scrollIntoViewIfNeeded();
      const [{ y, height }, from] = [await find('.graph').boundingBox(), await page.evaluate(() => scrollY)];
      await page.mouse.move(195, y + height / 2);
      await page.mouse.wheel(0, -200);
      await page.waitForFunction((start) => scrollY < start, from);
    });

    test('names the repository and head, tells namesakes apart, and keeps the choice over a reload', async () => {
      await open(shop);
      const head = execFileSync('git', ['rev-parse', '--short=10', 'HEAD'], { cwd: shopRoot, encoding: 'utf8' }).trim();
      expect(await page.locator('.origin').textContent()).toContain(
        `${path.basename(shopRoot)} Head ${head} with uncommitted`,
      );
      for (const file of ['core/rate.js', 'other/rate.js']) {
        await row(file).click();
        await page.reload();
        expect(await texts('aside p.place')).toEqual([`function, modified, ${file}:1`]);
      }
    });

    test('gives the path to a symbol with its source lines, by keyboard alone', async () => {
      await open(wide);
      for (let stop = 0; (await page.locator('input:focus').count()) === 0 && stop < 10; stop++)
        await page.keyboard.press('Tab');
      await page.keyboard.type('item107');
      await page.keyboard.press('Enter');
      expect(await texts('.path .link')).toEqual(['rate', 'fee7', 'item107']);
      expect((await texts('.path .marked')).at(-1)).toContain('item107 = () => fees.fee7()');
      await page.getByRole('tab', { name: 'Change' }).press('ArrowRight');
      expect((await texts('aside')).join()).toMatch(/Hubs.*dependents/);
    });

    test('chooses a node that is clicked in the graph', async () => {
      await open(wide);
      const position = await graph((cy) => cy.nodes('[label = "fee3"]')[0].renderedPosition());
      await find('.graph').click({ position });
      expect(await texts('.path .link')).toEqual(['rate', 'fee3']);
    });

    test('keeps names and source as text, and follows the colour scheme', async () => {
      await open(wide);
      await row('onerror').click();
      expect([await texts('h2'), await page.locator('img').count()]).toEqual([[HOSTILE], 0]);
      const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
      expect(await background()).toBe('rgb(255, 255, 255)');
      await page.emulateMedia({ colorScheme: 'dark' });
      expect(await background()).toBe('rgb(20, 24, 29)');
    });
  },
);
