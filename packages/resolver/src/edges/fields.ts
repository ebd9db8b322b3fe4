import { calleeIn, KIND, siteExpression, siteLine, siteSource, type EdgeRecord, type ExprId } from '@crg/core';
import { Context } from '../context.js';
import { partsOf } from '../evaluate/hierarchy.js';
import type { Entity, Module } from '../module.js';
import type { World } from '../world.js';
import { denoteUse, entitiesIn } from './uses.js';

/** A field, property or enum member that is no node. */
export interface Field {
  name: string;
  qualifiedName: string;
  /** The look-up that each file which uses it has made. */
  lookup: number;
}

/** The fields of the type that a file declares under this name. */
export function fieldsOf(world: World, path: string, localName: string): Field[] {
  const cx = new Context(world);
  const module = world.sources.has(path) ? cx.module(path) : undefined;
  const id =
    module?.facts.declarations.findIndex(
      ({ symbol }) => symbol && module.facts.symbols[symbol].localName === localName,
    ) ?? -1;
  const type = id > 0 ? module!.entity(id) : undefined;
  const fields = (type?.isType ? partsOf(cx, type) : [])
    .flatMap(({ children }) => children)
    .filter(({ kind, symbol, key }) => kind === 'variable' && !symbol && key !== undefined);
  return [...new Map(fields.map((field) => [field.name, field])).values()].map(({ name, key }) => ({
    name,
    qualifiedName: `${path}::${localName}.${name}`,
    lookup: key!,
  }));
}

function namedBy(cx: Context, module: Module, id: ExprId): Entity[] {
  const expression = module.facts.expressions[id];
  const named = expression[KIND] === 'call' ? calleeIn(expression) : id;
  return entitiesIn(cx.recorder.attempt(() => denoteUse(cx, module, named)));
}

/** Where these files read or write the fields. The index holds no such edges, so they are found when asked for. */
export function usesOfFields(world: World, fields: readonly Field[], paths: Iterable<string>): EdgeRecord[] {
  const cx = new Context(world);
  const byLookup = new Map<number | undefined, Field>(fields.map((field) => [field.lookup, field]));
  return [...paths].flatMap(
    (path) =>
      cx.withModule(path, (module) =>
        module.facts.sites.flatMap((site) => {
          const used = new Set(namedBy(cx, module, siteExpression(site)).flatMap(({ key }) => byLookup.get(key) ?? []));
          return [...used].map(({ qualifiedName: target }) => ({
            kind: 'REFERENCES',
            source: module.qualifiedName(module.facts.symbols[siteSource(site)]),
            target,
            file_path: path,
            line: siteLine(site),
          }));
        }),
      ) ?? [],
  );
}
