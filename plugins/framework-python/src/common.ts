import { posix } from 'node:path';
import { CHANNELS, pathOfRoute, UNKNOWN, type Channel, type Value, type Wires } from '@crg/core';

/** A tag, filter or global that templates use, by its name. */
export const TEMPLATE_FUNCTION: Channel = { name: 'python template function', kind: 'REFERENCES', isExclusive: true };

export const VERBS = ['get', 'post', 'put', 'patch', 'delete', 'head', 'options', 'trace'];

export const methodsOf = (type: Value): Value[] => type.members.filter(({ kind }) => kind === 'function');

/** A class with all its methods, since outside code may call any. Anything else stays as it is. */
export const withMethods = (value: Value): Value[] => (value.kind === 'class' ? [value, ...methodsOf(value)] : [value]);

/** A class's methods that are named after those of HTTP, and then the class with the others. */
export function splitByVerb(type: Value): [handlers: Value[], shared: Value[]] {
  const methods = methodsOf(type);
  const isHandler = ({ name }: Value): boolean => VERBS.includes(name);
  return [methods.filter(isHandler), [type, ...methods.filter((method) => !isHandler(method))]];
}

/** The name by which a file is imported. */
export function moduleNameOf({ file, project }: Wires): string {
  const parts = file.replace(/(\/__init__)?\.pyi?$/, '').split('/');
  const isPackage = (_: string, at: number): boolean =>
    project.has([...parts.slice(0, at + 1), '__init__.py'].join('/'));
  const start = parts.findIndex(isPackage);
  return parts.slice(start < 0 ? parts.lastIndexOf('src') + 1 : start).join('.');
}

/**
 * What `package.module.name` or `package.module:name` means. A package that is not known is tried as the file's own.
 */
export function dotted(name: string, w: Wires): Value {
  if (!name.startsWith(`${UNKNOWN}.`)) return w.named(name.replace(':', '.'), 'python');
  const [, module, ...members] = name.split('.');
  return members.reduce((object, member) => object.get(member), w.module(`.${module}`));
}

/** Refers to the definition that a text names. A module is left out, since importing one reaches nothing. */
export function referTo(name: Value, w: Wires): void {
  const named = name.patterns.map((pattern) => dotted(pattern, w));
  w.edge(
    'REFERENCES',
    named.filter(({ kind }) => kind !== 'module' && kind !== 'outside'),
  );
}

export function render(names: Value, w: Wires): void {
  for (const name of names.items.flatMap(({ patterns }) => patterns))
    w.use(CHANNELS.template, posix.normalize(name || UNKNOWN));
}

export function linkTo(routeName: string, w: Wires): void {
  w.request({ method: 'ANY', url: pathOfRoute(routeName), isLink: true });
}

/** A value that code may also give as a function's result or a property. */
export const given = (member: Value): Value => (member.kind === 'function' ? member.result : member);

const MAX_NESTING = 6;

/** The texts in a value, and in the lists and dictionaries inside it. */
export function textsWithin(value: Value, depth = 0): Value[] {
  if (value.kind === 'text') return [value];
  const parts = value.kind === 'list' ? value.items : value.entries.map(([, entry]) => entry);
  return depth < MAX_NESTING ? parts.flatMap((part) => textsWithin(part, depth + 1)) : [];
}
