import type { Value } from '@crg/core';

export interface Resource {
  readonly segment: string;
  /** The name of a member's parameter. A singular resource has none. */
  readonly parameter?: string;
  readonly one: string;
  readonly many: string;
}

/** What the blocks around a line of a routes file have said. */
export interface RouteScope {
  readonly path: string;
  /** The words with which the names of its routes start. */
  readonly words: readonly string[];
  /** The folder of its controllers, with a slash at the end. */
  readonly folder: string;
  /** Those that its routes inherit, such as `controller` and `only`. */
  readonly options: ReadonlyMap<string, Value>;
  readonly controller?: string;
  readonly resource?: Resource;
  /** Which part of the resource it is. With `open`, no block has chosen one yet. */
  readonly part?: 'open' | 'collection' | 'member' | 'new' | 'nested';
  /** Where the members of shallow resources lie: under all that is around it but the resources. */
  readonly shallow: Pick<RouteScope, 'path' | 'words'>;
}

export const TOP: RouteScope = {
  path: '',
  words: [],
  folder: '',
  options: new Map(),
  shallow: { path: '', words: [] },
};

const INHERITED = ['to', 'action', 'via', 'only', 'except', 'shallow', 'path_names', 'defaults'];

export const isOff = (value: Value | undefined): boolean => value?.text === 'nil' || value?.text === 'false';
export const given = (value: Value | undefined): string | undefined => (isOff(value) ? '' : value?.pattern);

export function within(
  scope: RouteScope,
  options: ReadonlyMap<string, Value>,
  path = '',
  word = '',
  folder = '',
): RouteScope {
  const { shallow } = scope;
  const inherited = [...options].filter(([key]) => INHERITED.includes(key));
  return {
    ...scope,
    path: `${scope.path}/${path}`,
    words: [...scope.words, word],
    folder: folder ? `${scope.folder}${folder}/` : scope.folder,
    options: new Map([...scope.options, ...inherited]),
    controller: given(options.get('controller')) ?? scope.controller,
    shallow: {
      path: `${shallow.path}/${given(options.get('shallow_path')) ?? path}`,
      words: [...shallow.words, given(options.get('shallow_prefix')) ?? word],
    },
  };
}

/** The segment for an action, which `path_names` may change. */
export const segmentOf = ({ options }: RouteScope, action: string): string =>
  options.get('path_names')?.get(action).text ?? action;

export function partOf(scope: RouteScope, part: NonNullable<RouteScope['part']>): RouteScope {
  const { resource } = scope;
  if (!resource) return scope;
  const { segment, parameter, one } = resource;
  const isOfMember = part === 'member' || part === 'nested';
  const { path, words } = isOfMember && parameter && given(scope.options.get('shallow')) ? scope.shallow : scope;
  const id = parameter ? `:${part === 'nested' ? `${one}_` : ''}${parameter}` : '';
  const last = isOfMember ? id : part === 'new' ? segmentOf(scope, 'new') : '';
  return { ...scope, part, path: `${path}/${segment}/${last}`, words: part === 'nested' ? [...words, one] : words };
}

/** What is written directly in a resource's block lies under one of its members. */
export const nestedIn = (scope: RouteScope): RouteScope => (scope.part === 'open' ? partOf(scope, 'nested') : scope);

/** The name of a route's helper, without `_path`. */
export function nameIn({ part, resource, words }: RouteScope, word: string): string {
  const isOwn = resource && part !== 'nested';
  const all = isOwn
    ? [word, part === 'new' ? part : '', ...words, part === 'member' || part === 'new' ? resource.one : resource.many]
    : [...words, word];
  return all.filter(Boolean).join('_').replace(/[/-]/g, '_');
}

const MAX_PATHS = 16;
const OPTIONAL = /\(([^()]*)\)/;

/** Each way through a path's optional groups, without the format that any Rails path may end in. */
export function pathsOf(written: string): string[] {
  let paths = [written.replace(/\(\.:format\)/g, '')];
  while (OPTIONAL.test(paths[0]))
    paths = [...new Set(paths.flatMap((path) => [path.replace(OPTIONAL, '$1'), path.replace(OPTIONAL, '')]))].slice(
      0,
      MAX_PATHS,
    );
  const tidied = paths.map((path) =>
    `/${path.split('/').filter(Boolean).join('/')}`.replace(/([:*])(\w+)/g, (_, sign, name) =>
      sign === ':' ? `{${name}}` : `{${name}:path}`,
    ),
  );
  return [...new Set(tidied)];
}
