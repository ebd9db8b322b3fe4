import { appendTo, type Language, type Semantics } from '@crg/core';
import { FactsBuilder, createResolver, nameAt, providedKeys, type World } from '../src/index.js';

/** Writes a file's facts without a parser. Each symbol and each site takes the next line. */
export class Sketch {
  readonly facts: FactsBuilder;
  #line = 0;

  constructor(path: string) {
    this.facts = new FactsBuilder(path, 'x\n'.repeat(100));
  }

  #offset = () => 2 * this.#line++;

  #symbolOf(scope) {
    const { symbol, parent } = this.facts.declarations[scope];
    return symbol ?? this.#symbolOf(parent);
  }

  #define(kind, symbolKind, name, { parent = 0, overloadKey = undefined, ...fields }) {
    const start = this.#offset();
    const draft = { kind: symbolKind, name, parent: this.#symbolOf(parent), start, end: start + 1, overloadKey };
    return this.facts.declare({ kind, name, parent, symbol: this.facts.symbol(draft), ...fields });
  }

  /** A parameter is a name, or the fields of its declaration. */
  function(name, parameters = [], fields = {}) {
    const id = this.#define('function', 'Function', name, fields);
    for (const parameter of parameters) {
      const own = typeof parameter === 'string' ? { name: parameter } : parameter;
      this.facts.declare({ kind: 'parameter', parent: id, ...own });
    }
    return id;
  }

  class = (name, fields = {}) => this.#define('class', 'Class', name, fields);
  interface = (name, fields = {}) => this.#define('interface', 'Class', name, fields);
  variable = (name, value) => this.#define('variable', 'Variable', name, { value });

  import(name, from) {
    const value = this.facts.member(this.facts.expression(['module', from]), name);
    this.facts.declare({ kind: 'import', name, parent: 0, value });
    this.facts.site('import', value, 0, this.#offset());
  }

  name = (name, scope = 0) => this.facts.name(name, scope);
  instance = (type) => this.facts.instance(this.name(type));

  /** Calls an expression, or a name as `scope` sees it. */
  call(scope, callee, args = []) {
    const call = this.facts.call(typeof callee === 'string' ? this.name(callee, scope) : callee, args);
    this.facts.site('call', call, this.#symbolOf(scope), this.#offset());
    return call;
  }
}

/** A repository of sketched files, in a language whose import specifiers are paths. */
export function worldOf(files: Record<string, (file: Sketch) => unknown>, semantics: Semantics = {}): World {
  const language: Language = {
    id: 'sketch',
    extensions: [],
    semantics,
    createParser: () => Promise.reject(new Error('Sketches are not parsed.')),
    resolveModule: (path, _from, project) => (project.has(path) ? { file: path } : { missing: true }),
  };
  const facts = new Map();
  const providers = new Map();
  for (const path of Object.keys(files).sort()) {
    const sketch = new Sketch(path);
    files[path](sketch);
    facts.set(path, sketch.facts.finish());
    for (const key of providedKeys(language, facts.get(path))) appendTo(providers, key, path);
  }
  return {
    sources: new Set(facts.keys()),
    configs: new Set(),
    languageOf: () => language,
    factsOf: (path) => facts.get(path),
    read: () => undefined,
    providersOf: (key) => providers.get(key) ?? [],
  };
}

/** The qualified names that one file's edges of a kind lead to, in their order. */
export const targetsIn = (world: World, path: string, kind = 'CALLS'): string[] =>
  createResolver(world)
    .resolveFile(path)
    .edges.filter((edge) => edge.kind === kind)
    .map(({ target }) => nameAt(world, target));
