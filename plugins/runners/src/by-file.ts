// Runners that are given the files to run, from the folder of the nearest manifest.
import { posix } from 'node:path';
import type { Launch, RepositoryFiles, TestRunner } from '@crg/core';
import { asArgument, folderOf, nearest, pathsOf } from './places.js';

interface Row {
  /** The files that it collects. */
  collects: RegExp;
  manifest?: RegExp;
  /** `file` is relative to the manifest's folder. */
  launch(file: string, manifest: string): Omit<Launch, 'cwd'>;
}

const byPath = (...argv: string[]): Omit<Launch, 'cwd'> => ({ argv, select: pathsOf });
/** For a runner that takes one file. */
const alone = (...argv: string[]): Omit<Launch, 'cwd'> => ({ argv, select: () => [] });

const ROWS: Record<string, Row> = {
  bats: { collects: /\.bats$/, launch: () => byPath('bats') },
  busted: { collects: /_spec\.lua$/, manifest: /^\.busted$|\.rockspec$/, launch: () => byPath('busted') },
  dart: {
    collects: /_test\.dart$/,
    manifest: /^pubspec\.yaml$/,
    launch: (_, pubspec) => byPath(/\bsdk:\s*flutter\b/.test(pubspec) ? 'flutter' : 'dart', 'test'),
  },
  forge: {
    collects: /\.sol$/,
    manifest: /^foundry\.toml$/,
    launch: (file) => alone('forge', 'test', '--match-path', file),
  },
  mix: { collects: /_test\.exs$/, manifest: /^mix\.exs$/, launch: () => byPath('mix', 'test') },
  testthat: {
    collects: /(^|\/)tests\/testthat\/test[^/]*\.r$/i,
    manifest: /^DESCRIPTION$/,
    launch: (file) =>
      alone(
        'Rscript',
        '-e',
        'testthat::test_file(commandArgs(TRUE), load_package = "source", stop_on_failure = TRUE)',
        asArgument(file),
      ),
  },
  // A file cannot be tested apart from the modules that the build gives it.
  zig: { collects: /\.zig$/, manifest: /^build\.zig$/, launch: () => alone('zig', 'build', 'test') },
};

const runnerOf = ([id, row]: [string, Row]): TestRunner => ({
  id,
  launchFor({ file }, files) {
    if (!row.collects.test(file)) return undefined;
    const manifest = row.manifest && nearest(row.manifest, file, files);
    if (row.manifest && !manifest) return undefined;
    const cwd = folderOf(manifest);
    return { cwd, ...row.launch(posix.relative(cwd, file), (manifest && files.read(manifest)) ?? '') };
  },
});

const terraform: TestRunner = {
  id: 'terraform',
  launchFor: ({ file }) =>
    file.endsWith('.tftest.hcl')
      ? {
          cwd: folderOf(file).replace(/(^|\/)tests$/, ''),
          argv: ['terraform', 'test'],
          select: (selection) => selection.map((one) => `-filter=${one.file}`),
        }
      : undefined,
};

/** sbt takes the names of classes, which need not be those of their files. */
function suitesIn(file: string, files: RepositoryFiles): string[] {
  return [...(files.read(file) ?? '').matchAll(/^(?:\w+ )*(?:class|object) +(\w+)/gm)].map(([, name]) => `*${name}`);
}

const sbt: TestRunner = {
  id: 'sbt',
  launchFor({ file }, files) {
    const build = file.endsWith('.scala') ? nearest(/^build\.sbt$/, file, files) : undefined;
    if (!build) return undefined;
    const cwd = folderOf(build);
    return {
      cwd,
      argv: ['sbt'],
      select(selection) {
        const suites = selection.map((one) => suitesIn(posix.join(cwd, one.file), files));
        return [
          suites.every(({ length }) => length > 0) ? `testOnly ${[...new Set(suites.flat())].join(' ')}` : 'test',
        ];
      },
    };
  },
};

export const byFile: TestRunner[] = [...Object.entries(ROWS).map(runnerOf), terraform, sbt];
