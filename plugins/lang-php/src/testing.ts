import { posix } from 'node:path';
import { testsByProject, type Language } from '@crg/core';

export const isTestFile = (path: string): boolean => /(^|\/)[Tt]ests\/|^test\/|Test\.php$/.test(path);

export const testCommands: Language['testCommands'] = (selection, project) =>
  testsByProject(selection, ['composer.json'], project).map(([cwd, files]) => ({
    cwd: cwd || undefined,
    // Before version 10, PHPUnit takes one path only.
    argv: [
      'vendor/bin/phpunit',
      '--filter',
      files.map(({ file }) => `${posix.parse(file).name.replace(/\W/g, '.')}::`).join('|'),
    ],
  }));
