import type { TestRunner } from '@crg/core';
import { folderOf, namesOf, nearest } from './places.js';

export const cargo: TestRunner = {
  id: 'cargo',
  launchFor({ file }, files) {
    const manifest = file.endsWith('.rs') ? nearest(/^Cargo\.toml$/, file, files) : undefined;
    if (!manifest) return undefined;
    const hasFeatures = /^\s*\[features\]/m.test(files.read(manifest) ?? '');
    // A feature may gate a test, its module or its target. One that excludes the test needs the default ones.
    const needsLack = /\bnot\(\s*(any\(\s*)?feature\b/.test(files.read(file) ?? '');
    return {
      cwd: folderOf(manifest),
      argv: [
        'cargo',
        'test',
        ...(hasFeatures && !needsLack ? ['--all-features'] : []),
        ...(/(^|\/)(benches|examples)\//.test(file.slice(folderOf(manifest).length)) ? ['--all-targets'] : []),
      ],
      select(selection) {
        const names = namesOf(selection)?.map((name) => name.split('.').at(-1)!);
        return names ? ['--', ...new Set(names)] : [];
      },
    };
  },
};
