import { testsByProject, type Language } from '@crg/core';

export const isTestFile = (path: string): boolean => /(^|\/)[Tt]ests\/|^test\/|Test\.php$/.test(path);

export const testCommands: Language['testCommands'] = (selection, project) =>
  testsByProject(selection, ['composer.json'], project).map(([cwd, files]) => ({
    cwd: cwd || undefined,
    argv: ['vendor/bin/phpunit', ...files.map(({ file }) => `./${file}`)],
  }));
