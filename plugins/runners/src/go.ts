import { posix } from 'node:path';
import type { TestRunner } from '@crg/core';
import { anyOf, folderOf, namesOf, nearest } from './places.js';

/** The tool sets these itself. */
const OWN_TAGS = `aix android darwin dragonfly freebsd illumos ios js linux netbsd openbsd plan9 solaris wasip1 windows
  unix 386 amd64 arm arm64 loong64 mips\\w* ppc64\\w* riscv64 s390x wasm cgo gc gccgo race ignore go1\\..* goexperiment.*`;
const OWN_TAG = anyOf(OWN_TAGS);

function tagsOf(text: string): string[] {
  const constraint = /^\/\/go:build (.*)/m.exec(text)?.[1] ?? '';
  const wanted = constraint.replace(/!\s*(\([^)]*\)|[\w.]+)/g, '').match(/[\w.]+/g) ?? [];
  return wanted.filter((tag) => !OWN_TAG.test(tag)).sort();
}

const oneOf = (names: readonly string[]): string => `^(${names.join('|')})$`;
const asPackage = (folder: string): string => (folder === '.' ? folder : `./${folder}`);

export const goTest: TestRunner = {
  id: 'go',
  launchFor({ file }, files) {
    if (!file.endsWith('.go')) return undefined;
    const tags = tagsOf(files.read(file) ?? '');
    return {
      cwd: folderOf(nearest(/^go\.mod$/, file, files)),
      argv: ['go', 'test', ...(tags.length > 0 ? ['-tags', tags.join()] : [])],
      select(selection) {
        const names = namesOf(selection);
        // A suite's methods and specs run under a test function whose name is not known here.
        const canName = names?.every((name) => /^(Test|Benchmark|Fuzz|Example)\w*$/.test(name));
        const benchmarks = selection.flatMap(({ tests }) => tests).filter((name) => /^Benchmark\w*$/.test(name));
        return [
          ...(canName ? ['-run', oneOf(names!)] : []),
          ...(benchmarks.length > 0 ? ['-bench', oneOf(benchmarks), '-benchtime', '1x'] : []),
          ...new Set(selection.map(({ file: path }) => asPackage(posix.dirname(path)))),
        ];
      },
      selectFolders: (folders) => folders.map((folder) => `${asPackage(folder)}/...`),
    };
  },
};
