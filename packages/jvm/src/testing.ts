import { posix } from 'node:path';
import type { ExprId, Trait } from '@crg/core';
import type { Extractor } from '@crg/tree-sitter';

const TEST = /^(Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate|Theory|Property)$/;
/** Hooks, and what supplies all of a class's tests with their data. */
const SETUP =
  /^((Before|After)(Each|All|Class|Method|Test|Suite|Groups)?|(Class)?Rule|Parameters|DataProvider|DataPoints?)$/;
/** Methods that the standard library calls on any object that has them. */
const PROTOCOL = /^(toString|equals|hashCode|compareTo|compare|iterator|hasNext|next|close|run|call|clone|finalize)$/;
const SERIALISATION = /^(read(Object|Resolve)|write(Object|Replace))$/;

export const isJvmTestAnnotation = (name: string): boolean => TEST.test(name);

export function jvmTraitsOf(method: string, annotations: readonly string[]): Trait[] {
  if (annotations.some((name) => SETUP.test(name)) || method === 'setUp' || method === 'tearDown') return ['setup'];
  if (method === 'main') return ['entry'];
  return PROTOCOL.test(method) || SERIALISATION.test(method) ? ['protocol'] : [];
}

/** The methods that a test's `@MethodSource` names. Without a name, it means the test's namesake. */
export function methodSourcesOf(x: Extractor, test: string, annotation: string): ExprId[] {
  if (!/^@([\w.]+\.)?MethodSource\b/.test(annotation)) return [];
  const named = [...annotation.matchAll(/"(?:([\w.$\\]+)#)?(\w+)(?:\(.*?\))?"/g)];
  if (named.length === 0) return [x.name(test)];
  return named.map(([, type, method]) =>
    type ? x.path(x.package(''), [...type.split(/\.|\\?\$/), method]) : x.name(method),
  );
}

/** A source set says what it holds. Without one, a folder or file name has to. */
export function isTestFile(path: string): boolean {
  const sourceSet = /(?:^|\/)src\/(main|\w*Main|it|test\w*|\w*Test)\//.exec(path)?.[1];
  if (sourceSet) return !/main$/i.test(sourceSet);
  return /(^|\/)(test|tests|javatests)\/|[a-z0-9](Test|Tests|IT)\.\w+$/.test(path);
}

export const isBuildFile = (path: string): boolean =>
  /^(pom\.xml|(build|settings)\.gradle(\.kts)?|gradlew|mvnw)$/.test(posix.basename(path));
