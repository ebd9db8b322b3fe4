import { appendTo, type Cues, type Framework, type Pattern } from '@crg/core';

const expansions = new Map<Pattern, readonly string[]>();

function expandBraces(pattern: string): string[] {
  // For each open brace, what came before it and the options that it has so far.
  const open: { before: string[]; options: string[] }[] = [];
  let heads = [''];
  for (const token of pattern.split(/([{},])/)) {
    if (token === '{') open.push({ before: heads, options: [] });
    else if (open.length === 0 || (token !== ',' && token !== '}')) {
      heads = heads.map((head) => head + token);
      continue;
    } else open.at(-1)!.options.push(...heads);
    heads = token === '}' ? open.pop()!.options : open.at(-1)!.before;
  }
  return heads;
}

/** The origins that a pattern stands for. */
export function expand(pattern: Pattern): readonly string[] {
  let origins = expansions.get(pattern);
  if (!origins) expansions.set(pattern, (origins = [...new Set(pattern.trim().split(/\s+/).flatMap(expandBraces))]));
  return origins;
}

export const matchesOrigin = (wanted: string, origins: readonly string[]): boolean =>
  wanted.endsWith('.*')
    ? origins.some((origin) => origin.startsWith(wanted.slice(0, -1)))
    : origins.includes(wanted) || origins.includes(`${wanted}()`);

/** The origin, and the patterns with `*` that take it in. */
const withWildcards = (origin: string): string[] => [
  origin,
  ...[...origin.matchAll(/\./g)].map(({ index }) => `${origin.slice(0, index)}.*`),
];

type TableName = 'texts' | 'results' | 'calls' | 'decorators' | 'classes' | 'variables' | 'members';

export interface Entry<Name extends TableName> {
  readonly framework: Framework;
  readonly rule: NonNullable<Framework[Name]>[string];
}

const lastNameOf = (origin: string): string =>
  origin
    .replace(/\(\d*\)$/, '')
    .split('.')
    .at(-1)!;

const dotted = (specifier: string): string => `${specifier.replaceAll('/', '.')}.`;

/** The tables of one language family's frameworks, by origin. */
export class RuleBook {
  readonly #aliases = new Map<string, string[]>();
  readonly #aliasNames = new Set<string>();
  readonly #tables = new Map<TableName, Map<string, Entry<TableName>[]>>();
  /** What follows the `*` in patterns such as `*_path`. */
  readonly #endings = new Set<string>();
  #cues: Cues | undefined;
  #required: string[][] | undefined;

  constructor(readonly frameworks: readonly Framework[]) {
    for (const [alias, pattern] of frameworks.flatMap(({ aliases = {} }) => Object.entries(aliases))) {
      this.#aliasNames.add(alias);
      for (const origin of expand(pattern)) appendTo(this.#aliases, origin, alias);
    }
  }

  get cues(): Cues {
    if (this.#cues) return this.#cues;
    const aliased = [...this.#aliases.keys()].filter((origin) => origin.endsWith('()'));
    const makers = new Set(
      aliased.filter((origin) => this.#aliases.get(origin)!.some((alias) => this.isAlias(alias))).map(lastNameOf),
    );
    const read = (['calls', 'results', 'texts'] as const).flatMap((name) =>
      [...this.#table(name).keys()].filter((origin) => name !== 'texts' || origin.endsWith('()')),
    );
    const kept = this.frameworks.flatMap(({ keeps }) => (keeps ? expand(keeps) : []));
    return (this.#cues = { makers, calls: new Set([...aliased, ...read, ...kept].map(lastNameOf)) });
  }

  /** These origins, then their aliases, and the aliases of those. */
  withAliases(origins: readonly string[]): readonly string[] {
    if (!origins.some((origin) => this.#aliases.has(origin))) return origins;
    const all = new Set(origins);
    for (const origin of all) this.#aliases.get(origin)?.forEach((alias) => all.add(alias));
    return [...all];
  }

  /** Whether it names a router, a client or the like. An alias that has a text, such as a path, is only that text. */
  isAlias(origin: string): boolean {
    return this.#aliasNames.has(origin) && !this.#table('texts').has(origin);
  }

  /** The names in some `Framework.requires` that an import of this specifier meets. */
  requiredBy(specifier: string): string[] {
    const written = dotted(specifier);
    this.#required ??= this.frameworks.flatMap(({ requires = [] }) => requires.map((name) => [name, dotted(name)]));
    return this.#required.filter(([, start]) => written.startsWith(start)).map(([name]) => name);
  }

  has(name: TableName): boolean {
    return this.#table(name).size > 0;
  }

  /** The rules for any of these origins, each once. */
  find<Name extends TableName>(name: Name, origins: readonly string[]): Entry<Name>[] {
    const table = this.#table(name);
    const found: Entry<TableName>[] = [];
    for (const origin of name === 'classes' ? origins.flatMap(withWildcards) : origins)
      for (const entry of table.get(origin) ?? []) if (!found.includes(entry)) found.push(entry);
    for (const ending of this.#endings)
      if (origins.some((origin) => origin.endsWith(ending))) found.push(...(table.get(`*${ending}`) ?? []));
    return found as Entry<Name>[];
  }

  #table(name: TableName): Map<string, Entry<TableName>[]> {
    let table = this.#tables.get(name);
    if (table) return table;
    this.#tables.set(name, (table = new Map()));
    for (const framework of this.frameworks) {
      for (const [pattern, rule] of Object.entries(framework[name] ?? {})) {
        const entry = { framework, rule };
        for (const origin of expand(pattern)) {
          appendTo(table, origin, entry);
          if (origin.startsWith('*_')) this.#endings.add(origin.slice(1));
        }
      }
    }
    return table;
  }
}

const shelves = new WeakMap<readonly Framework[], Map<string, RuleBook>>();

export function ruleBookOf(frameworks: readonly Framework[], family: string): RuleBook {
  const books = shelves.get(frameworks) ?? shelves.set(frameworks, new Map()).get(frameworks)!;
  if (!books.has(family))
    books.set(family, new RuleBook(frameworks.filter(({ families }) => families?.includes(family))));
  return books.get(family)!;
}

export const cuesOf = (frameworks: readonly Framework[], family: string): Cues => ruleBookOf(frameworks, family).cues;
