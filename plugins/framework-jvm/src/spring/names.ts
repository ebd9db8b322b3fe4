import type { Channel, Value } from '@crg/core';

export const SPRING = 'org.springframework';
export const WEB = `${SPRING}.web.bind.annotation`;

/** The router that holds every controller of a project. Its prefix is the context path. */
export const APP = 'spring';
/** The router that stands for a path which starts with the placeholder of this setting. */
export const routerOfSetting = (key: string): string => `${APP} setting ${key}`;

/** From a test that starts the whole application to what configures it. */
export const CONTEXT: Channel = { name: 'spring context', kind: 'DEPENDS_ON', isExclusive: true };

/** An annotation's `value`, or the first of its aliases that is given. */
export const valuesOf = (annotation: Value, ...aliases: string[]): readonly Value[] =>
  (annotation.args.length > 0 ? annotation.args : [annotation.arg('value', ...aliases)]).flatMap(({ items }) => items);

export const methodsOf = (type: Value): Value[] => type.members.filter(({ kind }) => kind === 'function');
