import type { Ecosystem } from './manifest.js';

/** Well-known groups whose classes lie under another name. */
const PACKAGES: Record<string, string> = {
  junit: 'org.junit',
  'com.google.guava': 'com.google.common',
  'com.google.code.gson': 'com.google.gson',
  'com.squareup.okhttp3': 'okhttp3',
  'com.squareup.retrofit2': 'retrofit2',
  'org.jetbrains.kotlinx': 'kotlinx',
  'org.projectlombok': 'lombok',
};
/** These set the versions of a whole family of artifacts. */
const PLATFORM = /-(parent|bom|dependencies|gradle-plugin)$|\.gradle\.plugin$/;

/** An artifact's classes mostly lie under its group, or beside that under a word of its own name. */
export const JVM: Ecosystem = {
  family: 'jvm',
  importsOf(name) {
    const [group, artifact = ''] = name.split(':');
    const root = Object.hasOwn(PACKAGES, group)
      ? PACKAGES[group]
      : group.replace(/^commons-/, 'org.apache.commons.').replaceAll('-', '');
    const above = root.split('.').length > 2 ? root.replace(/\.\w+$/, '') : root;
    if (PLATFORM.test(artifact)) return [`${above}.`, `${root}.`];
    const words = artifact.split('-').filter((word) => !root.split('.').includes(word));
    return [...new Set([root, ...words.flatMap((word) => [`${root}.${word}`, `${above}.${word}`])])].map(
      (one) => `${one}.`,
    );
  },
};
