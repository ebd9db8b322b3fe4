import type { Sample } from '../sample-repository.js';

const TARIFFS = `export class Tariff {
  constructor(rate) { this.rate = rate; }
  charge(km) { return round(km * this.rate); }
}
export class NightTariff extends Tariff {
  charge(km) { return super.charge(km) + SURCHARGE; }
}
export const SURCHARGE = 2;
export function round(price) { return price < 0 ? -round(-price) : Math.ceil(price); }
export function legacyToken() { return 'none'; }
`;

/**
 * Calls, a cycle, dispatch and a test; then a change that modifies, adds and deletes symbols, and edits top-level code.
 */
export const SHOP: Sample = {
  files: {
    'tariffs.js': TARIFFS,
    'till.js': `import { legacyToken, NightTariff, Tariff } from './tariffs.js';
export const fare = (km, isNight) => (isNight ? new NightTariff(2) : new Tariff(1)).charge(km);
export function receipt(km) { return [fare(km), legacyToken()]; }
`,
    'main.js': "import { receipt } from './till.js';\nconsole.log(receipt(3));\n",
  },
  change: {
    'tariffs.js': TARIFFS.replace('ceil', 'floor')
      .replace('+ SURCHARGE', '* SURCHARGE')
      .replace('legacyToken', 'newToken'),
    'main.js': "import { receipt } from './till.js';\nconsole.log(receipt(4));\n",
  },
};

export const SHOP_TEST = {
  'till.test.js': "import { fare } from './till.js';\ntest('charges a fare', () => fare(1));\n",
};
export const TESTED_SHOP: Sample = { ...SHOP, files: { ...SHOP.files, ...SHOP_TEST } };
