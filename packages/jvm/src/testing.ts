import { posix } from 'node:path';
import type { Trait } from '@crg/core';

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
