import type { Value, Wires } from '@crg/core';
import { camelize } from 'inflection';

export const RAILS = ['rails', 'railties', 'actionpack'];

export const methodsOf = (type: Value): Value[] =>
  type.members.filter(({ kind, modifiers }) => kind === 'function' && !modifiers.includes('static'));

export const methodsNamed = (type: Value, names: readonly string[]): Value[] =>
  names.length > 0 ? methodsOf(type).filter(({ name }) => names.includes(name)) : [];

export const textsOf = (values: readonly Value[]): string[] =>
  values.flatMap(({ items }) => items).flatMap(({ text }) => text ?? []);

/** A call's options, whether they are written as keywords or given as a hash. */
export const optionsOf = ({ args, keywords }: Value): Map<string, Value> =>
  new Map([...args.flatMap(({ entries }) => entries), ...keywords]);

export const blockOf = (call: Value): Value | undefined =>
  call.arg(-1).kind === 'function' ? call.arg(-1) : undefined;

const squashed = (name: string): string => name.replaceAll('_', '').toLowerCase();

/**
 * The class or module that an autoloader expects in a file, by the file's path below its root. Acronyms may be in any
 * case.
 */
export function constantIn(module: Value, path: string): Value | undefined {
  let found: Value | undefined = module;
  for (const part of path.split('/'))
    found = found?.members.find(({ kind, name }) => kind === 'class' && squashed(name) === squashed(part));
  return found;
}

/** The class with which a chain of calls starts: `Job` in `Job.set(wait: 1).perform_later`. */
export const classBefore = (value: Value): Value =>
  value.kind === 'class' || !value.exists ? value : classBefore(value.receiver);

/** By a constant's name, or by what a file of it is called: `Admin::User` or `admin/user`. */
export function referToClass(written: string, w: Wires): void {
  const names = written.split(/::|\//).filter(Boolean);
  const type = w.named(names.map((name) => (/^[a-z]/.test(name) ? camelize(name) : name)).join('.'), 'ruby');
  if (type.kind === 'class') w.edge('REFERENCES', type);
}
