import { posix } from 'node:path';
import { ancestorsOf, type Value, type Wires } from '@crg/core';

/** A facade, by its class or by its global alias. */
export const facade = (name: string): string => `{Illuminate.Support.Facades.,}${name}`;

export const methodsOf = (type: Value, names = /./): Value[] =>
  type.type.members.filter(({ kind, name }) => kind === 'function' && names.test(name));

export const textsOf = (values: readonly Value[]): string[] =>
  values.flatMap(({ items }) => items).flatMap(({ text }) => text ?? []);

export const classesIn = (module: Value): Value[] => module.members.filter(({ kind }) => kind === 'class');

export const classNamed = (name: string, w: Wires): Value => w.named(name.split('\\').filter(Boolean).join('.'), 'php');

/** The folder of the application to which the file belongs. */
export const rootOf = ({ file, project }: Wires): string =>
  ancestorsOf(file).find((folder) => project.has(posix.join(folder, 'composer.json'))) ?? '';

/** A source file, by its path in the application. */
export const fileAt = (path: string, w: Wires): Value =>
  w.module(posix.relative(`/${posix.dirname(w.file)}`, posix.join('/', rootOf(w), path)));

/** The calls of a chain that come before this one, from the first on. */
export const callsBefore = ({ receiver }: Value): Value[] =>
  receiver.exists && receiver.method ? [...callsBefore(receiver), receiver] : [];

export const callsAfter = ({ chained }: Value): Value[] => (chained.exists ? [chained, ...callsAfter(chained)] : []);
