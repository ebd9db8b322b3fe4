import type { Value } from '@crg/core';
import { methodsOf, optionsOf, textsOf } from '../common.js';

export const FILTERS = '{,prepend_,append_}{before,after,around}_action';
export const CONTROLLER_WORDS = 'skip_{before,after,around}_action included';

const FILTER = /^(skip_)?(?:\w+_)?(?:before|after|around)_action$/;

/** What a class says in its body. A concern says it in `included`. */
const statementsOf = (type: Value): Value[] =>
  type.calls.flatMap((call) => (call.method === 'included' ? call.arg(-1).calls : [call]));

function appliesTo(filter: Value, action: string): boolean {
  const options = optionsOf(filter);
  const lists = (key: string): boolean | undefined =>
    options.has(key) ? textsOf([options.get(key)!]).includes(action) : undefined;
  return (lists('only') ?? true) && !lists('except');
}

/** A controller with what it inherits. */
export class Controller {
  readonly #methods: Map<string, Value>;
  /** Those of its bases come first. */
  readonly #statements: Value[];

  constructor(
    readonly type: Value,
    private readonly path: string,
  ) {
    this.#methods = new Map(methodsOf(type).map((method) => [method.name, method]));
    this.#statements = [type, ...type.bases].reverse().flatMap(statementsOf);
  }

  methodsNamed(names: readonly string[]): Value[] {
    return names.flatMap((name) => this.#methods.get(name) ?? []);
  }

  /** The filters that run around an action, and the handlers of its errors. */
  filtersOf(action: string): Value[] {
    const names = new Set<string>();
    const others: Value[] = [];
    for (const call of this.#statements) {
      const [isFilter, isSkip] = FILTER.exec(call.method) ?? [];
      if (call.method === 'rescue_from') others.push(...this.methodsNamed(textsOf([call.arg('with')])));
      if (!isFilter) continue;
      const conditions = textsOf([call.arg('if'), call.arg('unless')]);
      const applies = appliesTo(call, action);
      // A filter that is named again takes the place of the first.
      for (const name of textsOf(call.args)) {
        if (applies && !isSkip) names.add(name);
        else if (!isSkip || (applies && !call.arg('if', 'unless').exists)) names.delete(name);
      }
      if (applies)
        others.push(...this.methodsNamed(conditions), ...call.args.filter(({ kind }) => kind === 'function'));
    }
    return [...this.methodsNamed([...names]), ...others];
  }

  /** The layouts that it may use. */
  get layouts(): string[] {
    if (this.type.is('ActionController.API')) return [];
    const chosen = this.#statements.findLast(({ method }) => method === 'layout');
    const named = (chosen?.args ?? []).flatMap((one) => (this.#methods.get(one.pattern)?.result ?? one).patterns);
    const isAlways = chosen && !chosen.arg('only', 'except').exists;
    return [...named, ...(isAlways ? [] : [this.path, 'application'])].map((name) => `layouts/${name}`);
  }
}
