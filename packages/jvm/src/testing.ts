import { posix } from 'node:path';
import {
  nearestFolderWith,
  testsByProject,
  type Language,
  type Project,
  type TestSelection,
  type Trait,
} from '@crg/core';

const GRADLE_BUILDS = ['build.gradle', 'build.gradle.kts'];
const GRADLE_SETTINGS = ['settings.gradle', 'settings.gradle.kts'];
const BUILDS = ['pom.xml', ...GRADLE_BUILDS];

const TEST = /^(Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate|Theory|Property)$/;
const SETUP = /^(Before|After)(Each|All|Class|Method|Test|Suite)?$/;
/** Methods that the standard library calls on any object that has them. */
const PROTOCOL =
  /^(toString|equals|hashCode|compareTo|compare|iterator|hasNext|next|close|run|call|clone|finalize|(read|write)Object)$/;

export const isJvmTestAnnotation = (name: string): boolean => TEST.test(name);

export function jvmTraitsOf(method: string, annotations: readonly string[]): Trait[] {
  if (annotations.some((name) => SETUP.test(name)) || method === 'setUp' || method === 'tearDown') return ['setup'];
  if (method === 'main') return ['entry'];
  return PROTOCOL.test(method) ? ['protocol'] : [];
}

/** A source set says what it holds. Without one, a folder or file name has to. */
export function isTestFile(path: string): boolean {
  const sourceSet = /(?:^|\/)src\/(main|\w*Main|it|test\w*|\w*Test)\//.exec(path)?.[1];
  if (sourceSet) return !/main$/i.test(sourceSet);
  return /(^|\/)(test|tests|javatests)\/|[a-z0-9](Test|Tests|IT)\.\w+$/.test(path);
}

export const isBuildFile = (path: string): boolean =>
  /^(pom\.xml|(build|settings)\.gradle(\.kts)?|gradlew|mvnw)$/.test(posix.basename(path));

const classesIn = ({ file, tests }: TestSelection): string[] =>
  tests.length ? tests.map((test) => test.split('.')[0]) : [posix.parse(file).name];

function commandFor(folder: string, classes: string[], project: Project): { cwd?: string; argv: string[] } {
  const inFolder = posix.join(folder, 'pom.xml');
  if (GRADLE_BUILDS.some((name) => project.has(posix.join(folder, name)))) {
    const root = nearestFolderWith(GRADLE_SETTINGS, inFolder, project) ?? folder;
    const gradle = project.has(posix.join(root, 'gradlew')) ? './gradlew' : 'gradle';
    const subproject = root === folder ? [] : ['-p', `./${posix.relative(root, folder)}`];
    return {
      cwd: root || undefined,
      argv: [gradle, ...subproject, 'test', ...classes.flatMap((name) => ['--tests', `${name}*`])],
    };
  }
  // A module is built from its parent, so that it sees the changed code of its siblings.
  const root = folder && project.has('pom.xml') ? '' : folder;
  const module = root === folder ? [] : ['-pl', `./${folder}`, '-am', '-Dsurefire.failIfNoSpecifiedTests=false'];
  const maven = project.has(posix.join(root, 'mvnw')) ? './mvnw' : 'mvn';
  return { cwd: root || undefined, argv: [maven, 'test', ...module, `-Dtest=${classes.join(',')}`] };
}

export const testCommands: NonNullable<Language['testCommands']> = (selection, project) =>
  testsByProject(selection, BUILDS, project).map(([folder, files]) =>
    commandFor(folder, [...new Set(files.flatMap(classesIn))], project),
  );
