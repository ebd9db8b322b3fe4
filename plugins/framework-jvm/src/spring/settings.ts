import type { Framework, Wires } from '@crg/core';
import { APP, CONTEXT, routerOfSetting } from './names.js';

type Settings = (readonly [key: string, value: string])[];

const FILE = /(?:^|\/)src\/main\/resources\/(?:config\/)?application(-[\w-]+)?\.(properties|ya?ml)$/;
const CONTEXT_PATH = /^(server\.(servlet\.)?context-?path|spring\.webflux\.base-?path)$/i;

/** Replaces each `${key:default}` by its default. */
export const withDefaults = (text: string): string => text.replace(/\$\{[^:{}]*:([^{}]*)\}/g, '$1');

function flattened(value: unknown, key: string): Settings {
  if (typeof value === 'string') return [[key, value]];
  return Object.entries(value ?? {}).flatMap(([name, inner]) => flattened(inner, key ? `${key}.${name}` : name));
}

/** Later documents of a file belong to profiles, so only the first is read. */
async function parse(text: string, path: string): Promise<Settings> {
  const [first] = text.replace(/^(\s|#.*\n)*?---.*/, '').split(/^[#!]?---\s*$/m);
  if (path.endsWith('.properties'))
    return [...first.matchAll(/^\s*([\w.-]+)[ \t]*[=:][ \t]*(\S*)/gm)].map(([, key, value]) => [key, value]);
  const { loadAll, FAILSAFE_SCHEMA } = await import('js-yaml');
  // Maven fills in `@name@` and Gradle unescapes `\$` before the file is read. Neither is valid YAML.
  return flattened(
    loadAll(first.replace(/@[\w.-]+@/g, 'filled').replaceAll('\\$', '$'), null, { schema: FAILSAFE_SCHEMA })[0],
    '',
  );
}

function wire(all: Settings, w: Wires): void {
  w.provide(CONTEXT, APP);
  if (FILE.exec(w.file)![1]) return;
  for (const [key, written] of all) {
    const prefix = withDefaults(written);
    if (!/^\/?[\w/.-]+$/.test(prefix)) continue;
    if (CONTEXT_PATH.test(key)) w.router(APP, { prefix });
    else if (prefix.includes('/')) w.mount(APP, routerOfSetting(key), { prefix });
  }
}

export const settings: Framework = {
  id: 'spring-settings',
  families: ['jvm'],
  requires: ['org.springframework'],
  files: [{ matches: (path) => FILE.test(path), parse, wire }],
};
