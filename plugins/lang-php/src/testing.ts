import { posix } from 'node:path';
import { testsByProject, type Language } from '@crg/core';

export const isTestFile = (path: string): boolean => /(^|\/)[Tt]ests\/|^test\/|Test\.php$/.test(path);

const phpunit = (files: readonly string[]): string[] => [
  'vendor/bin/phpunit',
  // Before version 10, PHPUnit takes one path only.
  '--filter',
  files.map((file) => `${posix.parse(file).name.replace(/\W/g, '.')}::`).join('|'),
];

export const testCommands: Language['testCommands'] = (selection, project) =>
  testsByProject(selection, ['composer.json'], project).map(([cwd, tests]) => {
    const files = tests.map(({ file }) => file);
    // PHPUnit refuses to run a project that has Pest's tests.
    const hasPest = project.read(posix.join(cwd, 'composer.json'))?.includes('"pestphp/pest"');
    return {
      cwd: cwd || undefined,
      argv: hasPest ? ['vendor/bin/pest', ...files.map((file) => `./${file}`)] : phpunit(files),
    };
  });
