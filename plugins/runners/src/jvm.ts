import { posix } from 'node:path';
import { ancestorsOf, type Launch, type RepositoryFiles, type TestRunner } from '@crg/core';
import { classesOf, folderOf, nearest } from './places.js';

const buildOf = (file: string, files: RepositoryFiles): string | undefined =>
  /\.(java|kt)$/.test(file) ? nearest(/^(pom\.xml|build\.gradle(\.kts)?)$/, file, files) : undefined;

const programIn = (folder: string, wrapper: string, program: string, files: RepositoryFiles): string =>
  files.namesIn(folder).includes(wrapper) ? `./${wrapper}` : program;

/** The outermost folder whose pom lists this module, itself or through others. */
function reactorOf(module: string, files: RepositoryFiles): string {
  let root = module;
  for (const folder of module ? ancestorsOf(module) : []) {
    const listed = [...(files.read(posix.join(folder, 'pom.xml'))?.matchAll(/<module>\s*(.*?)\s*<\//g) ?? [])];
    if (listed.some(([, name]) => posix.join(folder, name, '.').replace(/\/pom\.xml$/, '') === root)) root = folder;
  }
  return root;
}

export const maven: TestRunner = {
  id: 'maven',
  launchFor({ file }, files) {
    const build = buildOf(file, files);
    if (!build?.endsWith('pom.xml')) return undefined;
    // A module is built from its reactor, so that it sees the changed code of its siblings, which run no tests.
    const [module, cwd] = [folderOf(build), reactorOf(folderOf(build), files)];
    const part = ['-pl', `./${posix.relative(cwd, module)}`, '-am', '-Dsurefire.failIfNoSpecifiedTests=false'];
    return {
      cwd,
      argv: [programIn(cwd, 'mvnw', 'mvn', files), 'test', ...(cwd === module ? [] : part)],
      select: (selection) => [`-Dtest=${classesOf(selection).map((name) => `${name}*`)}`],
    };
  },
};

/** The task for a source set, and whether it takes `--tests`. */
function taskOf(sourceSet: string, isAndroid: boolean): [task: string, isFiltered: boolean] {
  if (/^android(Instrumented)?Test/.test(sourceSet)) return ['connectedAndroidTest', false];
  if (sourceSet === 'commonTest') return ['allTests', false];
  if (!isAndroid) return [sourceSet, true];
  // The name of a variant's own task depends on the flavours, and `test` runs them all.
  return ['test', false];
}

export const gradle: TestRunner = {
  id: 'gradle',
  launchFor({ file }, files): Launch | undefined {
    const build = buildOf(file, files);
    if (!build || build.endsWith('pom.xml')) return undefined;
    const project = folderOf(build);
    const cwd = folderOf(nearest(/^settings\.gradle(\.kts)?$/, build, files) ?? build);
    const script = files.read(build) ?? '';
    const isAndroid = /^\s*android\s*\{/m.test(script);
    const sourceSet = /(?:^|\/)src\/(\w+Test)\//.exec(file.slice(project.length))?.[1] ?? 'test';
    const [task, isFiltered] =
      isAndroid && sourceSet === 'test' && !script.includes('productFlavors')
        ? ['testDebugUnitTest', true]
        : taskOf(sourceSet, isAndroid);
    const subproject = cwd === project ? [] : ['-p', `./${posix.relative(cwd, project)}`];
    return {
      cwd,
      argv: [programIn(cwd, 'gradlew', 'gradle', files), ...subproject, task],
      // Before Gradle 4.7 a pattern is matched against the name with its package.
      select: (selection) => (isFiltered ? classesOf(selection).flatMap((name) => ['--tests', `*${name}*`]) : []),
    };
  },
};
