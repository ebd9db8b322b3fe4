import { Flag, type Trait } from '@crg/core';
import { flagsOf, type SyntaxNode } from '@crg/tree-sitter';
import { keywordArgument, lastName, stringValue, type PythonExtractor } from './extractor.js';
import { isConftest } from './testing.js';

/** The decorators that leave a function's parameters as they are, and what each says about it. */
const KNOWN: Record<string, number> = {
  staticmethod: Flag.Static,
  classmethod: Flag.ClassReceiver,
  property: Flag.Getter,
  cached_property: Flag.Getter,
  classproperty: Flag.Getter | Flag.ClassReceiver,
  getter: Flag.Getter,
  setter: Flag.Setter,
  deleter: Flag.Setter,
  abstractmethod: Flag.Abstract,
  abstractproperty: Flag.Abstract | Flag.Getter,
  overload: Flag.Signature,
  fixture: Flag.Injectable,
  ...Object.fromEntries(
    'cache lru_cache wraps final override deprecated contextmanager asynccontextmanager'
      .split(' ')
      .map((name) => [name, 0]),
  ),
};

export interface Decorator {
  /** The last part of `origin`. */
  name: string;
  origin: string;
  node: SyntaxNode;
}

export function readDecorators(x: PythonExtractor, decorated: SyntaxNode): Decorator[] {
  return decorated.filter('decorator').flatMap(({ first: node }) => {
    const origin = x.originOf(node?.type === 'call' ? node.first : node);
    return node ? [{ name: lastName(origin), origin, node }] : [];
  });
}

export function decoratorFlags(decorators: Decorator[]): number {
  const names = decorators.map(({ name }) => name);
  return flagsOf(names, KNOWN) | (names.every((name) => Object.hasOwn(KNOWN, name)) ? 0 : Flag.AnyArguments);
}

export function decoratorTraits(x: PythonExtractor, decorators: Decorator[]): Trait[] {
  const isAutouse = decorators.some(
    ({ name, node }) => name === 'fixture' && keywordArgument(node, 'autouse')?.type === 'true',
  );
  return isAutouse ? [isConftest(x.facts.path) ? 'folder-setup' : 'setup'] : [];
}

/** `@show.register` makes the function in whose scope this is one that `show` may run, as `singledispatch` does. */
export function joinDispatcher(x: PythonExtractor, decorators: Decorator[]): void {
  for (const { node } of decorators) {
    const name = /^(\w+)\.register\b/.exec(node.text)?.[1];
    const dispatcher = name && x.facts.declarations[x.facts.lastDeclared(name)];
    if (dispatcher && dispatcher.kind === 'function' && dispatcher.symbol)
      x.facts.site('use', x.facts.name(x.scope.declaration.name, x.scope.parent!.id), dispatcher.symbol, node.start);
  }
}

/** The name under which tests ask for a fixture, if that is not the function's own. */
export const fixtureAlias = (decorators: Decorator[]): string | undefined =>
  decorators.filter(({ name }) => name === 'fixture').map(({ node }) => stringValue(keywordArgument(node, 'name')))[0];

/** The parameters that `parametrize` fills, and no fixture does. */
export function parametrized(decorators: Decorator[]): string[] {
  return decorators
    .filter(({ name, node }) => name === 'parametrize' && !keywordArgument(node, 'indirect'))
    .flatMap(({ node }) => {
      const [names] = node.under('arguments');
      return names?.text.match(/\w+/g) ?? [];
    });
}

export const usedFixtures = (decorators: Decorator[]): string[] =>
  decorators
    .filter(({ name }) => name === 'usefixtures')
    .flatMap(({ node }) => node.under('arguments').flatMap((name) => stringValue(name) ?? []));
