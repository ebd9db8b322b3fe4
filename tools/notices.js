import fs from 'node:fs';
import path from 'node:path';
import { ROOT } from './workspaces.js';

/** The licence of each package that these files belong to. Paths are relative to the root. */
export function noticesFor(files) {
  const folders = new Set(files.flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []));
  return [...folders]
    .map((folder) => {
      const read = (name) => fs.readFileSync(path.join(ROOT, folder, name), 'utf8');
      const { name, version, license } = JSON.parse(read('package.json'));
      const texts = fs
        .readdirSync(path.join(ROOT, folder))
        .filter((file) => /^(licen[cs]e|notice)/i.test(file))
        .map(read);
      return `${name} ${version} (${license})\n\n${texts.join('\n').trim()}\n`;
    })
    .sort()
    .join(`\n${'-'.repeat(80)}\n\n`);
}
