import type { TestSelection } from './language.js';

/** Any file of the repository, by its path from the root. */
export interface RepositoryFiles {
  read(path: string): string | undefined;
  /** The names of the files in a folder. The root is ''. */
  namesIn(folder: string): readonly string[];
}

/** How a runner is started, before it is told which tests to run. */
export interface Launch {
  /** From the repository's root, which is ''. */
  cwd: string;
  env?: Readonly<Record<string, string>>;
  argv: readonly string[];
  /** A command that must succeed first, for a runner that does not build what it runs. */
  build?: readonly string[];
  /**
   * The further arguments that run these tests, or more. Paths are relative to `cwd`, and a file without `tests` is
   * run whole. Files whose launches are alike in the members above are selected together.
   */
  select(selection: readonly TestSelection[]): readonly string[];
  /** Where a list of files is too long: the further arguments that run all tests under these folders, or more. */
  selectFolders?(folders: readonly string[]): readonly string[];
}

export interface TestRunner {
  id: string;
  /** Undefined for a file that is not this runner's. Of several runners, the later one is asked first. */
  launchFor(test: TestSelection, files: RepositoryFiles): Launch | undefined;
}
