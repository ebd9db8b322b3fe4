import { appendTo, type Language } from '@crg/core';
import type { Context } from '../context.js';
import { selfOf } from '../evaluate/declarations.js';
import { allMemberNames, methodsNamed } from '../evaluate/methods.js';
import type { Bound } from '../evaluate/values.js';
import { familyOf, providerKey } from '../lookups/keys.js';
import { NONE, type Entity, type Module } from '../module.js';

export interface Contract {
  readonly type: Entity;
  /** One method for each name. */
  readonly required: readonly Bound[];
}

type ByMethod = ReadonlyMap<string, readonly Contract[]>;

/** A file's interfaces under each method that they require, and all of them under ''. */
const contractsIn = (cx: Context, { root, path }: Module): ByMethod =>
  cx.project.cached(`\0contracts ${path}`, () => {
    const byMethod = new Map<string, Contract[]>();
    for (const type of [...cx.memberNames(root)].flatMap((name) => cx.named(root, name))) {
      if (type.kind !== 'interface' || !type.symbol) continue;
      const self = selfOf(cx, type)!;
      const required = [...allMemberNames(cx, type)].flatMap((name) => methodsNamed(cx, self, name).slice(0, 1));
      const contract = { type, required };
      for (const name of required.length > 0 ? ['', ...required.map(({ entity }) => entity.name)] : NONE)
        appendTo(byMethod, name, contract);
    }
    return byMethod;
  });

/** The interfaces that are found by one method, each under the method that it shares with the fewest of the others. */
const contractsWith = (cx: Context, language: Language, method: string): ByMethod =>
  cx.project.cached(`\0contracts with ${language.id} ${method}`, () => {
    const contracts = cx
      .providers(providerKey.interface(familyOf(language), method))
      .flatMap((module) => contractsIn(cx, module).get(method) ?? NONE);
    const namesOf = ({ required }: Contract): string[] => required.map(({ entity }) => entity.name);
    const counts = new Map<string, number>();
    for (const name of contracts.flatMap(namesOf)) counts.set(name, (counts.get(name) ?? 0) + 1);
    const byRarest = new Map<string, Contract[]>();
    const rarer = (a: string, b: string): string => (counts.get(b)! < counts.get(a)! ? b : a);
    for (const contract of contracts) appendTo(byRarest, namesOf(contract).reduce(rarer), contract);
    return byRarest;
  });

/** The interfaces that a type with methods of these names may meet, without trying all that share one name. */
export function candidatesFor(cx: Context, language: Language, names: readonly string[]): Set<Contract> {
  const shelves = ['', ...names].map((name) => contractsWith(cx, language, name)).filter(({ size }) => size > 0);
  return new Set(shelves.flatMap((byRarest) => names.flatMap((name) => byRarest.get(name) ?? NONE)));
}
