import { KIND, typeIn, type Language } from '@crg/core';
import type { Context } from '../context.js';
import { familyOf, providerKey } from '../lookups/keys.js';
import { NONE, type Entity } from '../module.js';
import { denote } from './expressions.js';

/** The package that an extension names in place of a type, as in C++'s `int clock::now() { … }`. */
export function packageExtendedBy(cx: Context, { kind, module, declaration }: Entity): string | undefined {
  const type = module.facts.expressions[declaration.type ?? 0];
  if (kind !== 'extension' || type[KIND] !== 'instance') return undefined;
  const named = denote(cx, module, typeIn(type), 'type');
  return named?.kind === 'module' && 'package' in named.target ? named.target.package : undefined;
}

/** What extensions add to a package under one name. Only a language with includes has such. */
export function addedToPackage(cx: Context, language: Language, packageName: string, name: string): Entity[] {
  if (!packageName || !language.semantics?.includeName) return NONE;
  const lastName = packageName.split('.').at(-1)!;
  return cx
    .providers(providerKey.extension(familyOf(language), lastName))
    .flatMap((module) => cx.extensionsOf(module, lastName))
    .filter((part) => cx.named(part, name).length > 0 && packageExtendedBy(cx, part) === packageName)
    .flatMap((part) => cx.named(part, name));
}
