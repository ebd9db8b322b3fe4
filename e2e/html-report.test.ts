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
const FILES = {
  'core/rate.js': 'export function rate() {\n  return 1;\n}\nexport function gone() {}\n',
  'core/fees.js': `import { rate, gone } from './rate.js';\ngone();
${numbered(20, (i) => `export const fee${i} = () => rate();`)}\n`,
  'shop/items.js': `import * as fees from '../core/fees.js';
${numbered(600, (i) => `export const item${i} = () => fees.fee${i % 20}();`)}\n`,
  'rate.test.js': `import { rate } from './core/rate.js';\ntest(${JSON.stringify(HOSTILE)}, () => rate());\n`,
};

(executablePath ? describe : describe.skip)(
  'the HTML report, in Chromium (skipped unless it is on PATH or in CHROMIUM)',
  () => {
    let browser;
    let url;
    beforeAll(async () => {
      const file = path.join(scratch(), 'review.html');
      output(repositoryOf(FILES, { 'core/rate.js': 'export function rate() {\n  return 2;\n}\n' }), [
        'visualize',
        '--output',
        file,
      ]);
      url = pathToFileURL(file).href;
      browser = await chromium.launch({
        executablePath,
        args: ['--disable-background-networking', '--disable-component-update'],
      });
    });
    afterAll(() => browser?.close());

    async function open(colorScheme = 'light') {
      const page = await browser.newPage({ colorScheme, viewport: { width: 1400, height: 800 } });
      const trouble = [];
      page.on('request', (request) => request.url() === url || trouble.push(request.url()));
      page.on('pageerror', (error) => trouble.push(error.message));
      await page.goto(url);
      return { page, trouble, texts: (selector) => page.locator(`main:not([hidden]) ${selector}`).allTextContents() };
    }

    test('shows the change with its factors and 500 impacted symbols, and asks for nothing', async () => {
      const { page, trouble, texts } = await open();
      expect(await texts('.group')).toEqual(['Changed, by risk (2)', '1 hop away (21)', '2 hops away (479)']);
      expect(await texts('nav .note')).toEqual([expect.stringContaining('121 more')]);
      expect(await page.locator('aside .bar').getAttribute('aria-label')).toMatch(/test-coverage 0\.\d+/);
      expect(trouble).toEqual([]);
    });

    test('gives the path to a symbol with its source lines, by keyboard alone', async () => {
      const { page, texts } = await open();
      for (const key of ['Tab', 'Tab']) await page.keyboard.press(key);
      await page.keyboard.type('item107');
      await page.keyboard.press('Enter');
      expect(await texts('.path b')).toEqual(['rate', 'fee7', 'item107']);
      expect((await texts('.path .marked')).at(-1)).toContain('item107 = () => fees.fee7()');
      for (const key of ['Shift+Tab', 'ArrowRight']) await page.keyboard.press(key);
      expect((await texts('aside')).join()).toMatch(/Hubs.*dependents/);
      await page.keyboard.press('ArrowRight');
      expect((await texts('article li')).join()).toContain('core/fees.js:2');
    });

    test('chooses a node that is clicked in the graph', async () => {
      const { page, texts } = await open();
      const { x, y } = await page.evaluate(() => {
        const container = document.querySelector('.graph');
        const [box, at] = [
          container.getBoundingClientRect(),
          container._cyreg.cy.nodes('[label = "fee3"]')[0].renderedPosition(),
        ];
        return { x: box.x + at.x, y: box.y + at.y };
      });
      await page.mouse.click(x, y);
      expect(await texts('.path b')).toEqual(['rate', 'fee3']);
    });

    test('keeps names and source as text', async () => {
      const { page, trouble, texts } = await open();
      await page.getByRole('option', { name: 'onerror' }).click();
      expect(await texts('h2')).toEqual([HOSTILE]);
      expect([await page.locator('img').count(), await page.title(), trouble]).toEqual([0, 'crg review', []]);
    });

    test('follows the colour scheme', async () => {
      const background = async (scheme) =>
        (await open(scheme)).page.evaluate(() => getComputedStyle(document.body).backgroundColor);
      expect([await background('light'), await background('dark')]).toEqual(['rgb(255, 255, 255)', 'rgb(20, 24, 29)']);
    });
  },
);
