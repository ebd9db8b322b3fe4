// Reviews a change to a small shop, in a temporary repository. Arguments go to `crg review`.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { ROOT } from './workspaces.js';

const BASE = {
  'pyproject.toml': '[tool.pytest.ini_options]\n',
  'shop/__init__.py': '',
  'shop/prices.py': `def total(items):
    return sum(item.price for item in items)


def discount(amount):
    return amount * 0.9
`,
  'shop/checkout.py': `from shop.prices import discount, total


def charge_payment(card, items):
    card.charge(total(items))


def quote(items):
    return discount(total(items))
`,
  'tests/test_checkout.py': `from shop.checkout import quote


def test_empty_quote():
    assert quote([]) == 0
`,
};

/** `total` gains a parameter, and only one of its two callers follows. */
const CHANGE = {
  'shop/prices.py': BASE['shop/prices.py']
    .replace('total(items)', 'total(items, tax_rate)')
    .replace('in items)', 'in items) * (1 + tax_rate)'),
  'shop/checkout.py': BASE['shop/checkout.py'].replace('discount(total(items))', 'discount(total(items, 0.2))'),
};

const shop = fs.mkdtempSync(path.join(os.tmpdir(), 'crg-demo-'));
// Neither the user's git settings nor the repository of a hook may reach the shop.
const inherited = Object.entries(process.env).filter(([name]) => !/^(GIT|CRG)_/.test(name));
const options = { cwd: shop, env: { ...Object.fromEntries(inherited), GIT_CONFIG_GLOBAL: os.devNull } };
const git = (...args) =>
  execFileSync('git', ['-c', 'user.name=crg', '-c', 'user.email=crg@example.com', ...args], options);

function write(files) {
  for (const [file, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(shop, file)), { recursive: true });
    fs.writeFileSync(path.join(shop, file), text);
  }
}

try {
  write(BASE);
  git('init', '--quiet', '--initial-branch=main');
  git('add', '--all');
  git('commit', '--message', 'Open the shop');
  write(CHANGE);
  const review = [path.join(ROOT, 'packages/cli/bin/run.js'), 'review', '--format', 'text', ...process.argv.slice(2)];
  process.exitCode = spawnSync(process.execPath, review, { ...options, stdio: 'inherit' }).status ?? 1;
} finally {
  fs.rmSync(shop, { recursive: true, force: true });
}
