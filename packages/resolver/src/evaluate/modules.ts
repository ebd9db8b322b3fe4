import {
  flatMap,
  ancestorsOf,
  Flag,
  KIND,
  memberNameIn,
  objectIn,
  only,
  type Declaration,
  type ExprId,
  type Language,
  type ModuleTarget,
} from '@crg/core';
import type { Context } from '../context.js';
import { familyOf, providerKey } from '../lookups/keys.js';
import { NONE, type Entity, type Module } from '../module.js';
import { denote } from './expressions.js';
import { includedAmong, isIncluded } from './includes.js';
import { memberOf } from './members.js';
import { referTo, withMeaning } from './namesakes.js';
import { addedToPackage } from './package-extensions.js';
import { providedWithDeputies } from './providers.js';
import { external, choiceOf, isFound, MEANINGS, missing, type Denotation, type Meaning, type Value } from './values.js';

type ModuleValue = Extract<Value, { kind: 'module' }>;

const fromTarget = (target: ModuleTarget, language: Language): Denotation =>
  'missing' in target ? missing('name') : { kind: 'module', target, language };

export function moduleValue(cx: Context, from: Module, specifier: string): Denotation {
  const target = cx.bearings.targetOf(from, specifier);
  if (target && 'missing' in target && cx.mayBeGenerated?.(from, specifier)) return undefined;
  return target ? fromTarget(target, from.language) : external(specifier);
}

export const fileOf = (cx: Context, denotation: Denotation): Module | undefined =>
  denotation?.kind === 'module' && 'file' in denotation.target ? cx.module(denotation.target.file) : undefined;

/** What a file as a whole exports, where that is not just its members. */
export function wholeExport(cx: Context, denotation: Denotation, meaning: Meaning): Denotation {
  if (denotation?.kind !== 'module') return denotation;
  const seen = new Set<Module>();
  let current: Denotation = denotation;
  for (let file = fileOf(cx, current); file?.root.declaration.value && !seen.has(file); file = fileOf(cx, current)) {
    seen.add(file);
    current = denote(cx, file, file.root.declaration.value, meaning);
  }
  return current;
}

/** `from . import x` in a package's own file names the submodule, not itself. */
function importsItself(cx: Context, { module, declaration, name }: Entity): boolean {
  const value = module.facts.expressions[declaration.value ?? 0];
  return (
    value[KIND] === 'member' &&
    memberNameIn(value) === name &&
    fileOf(cx, denote(cx, module, objectIn(value), 'value')) === module
  );
}

/** Where a search has been: a scope for all of it, and its declaration for just what it exports. */
type Seen = Set<Entity | Declaration>;

/**
 * A member of a file or namespace, as other files see it. Where another scope exports all of this one again, it passes
 * on only what is exported, and not what this one imports for itself.
 */
export function memberOfFile(
  cx: Context,
  scope: Entity,
  name: string,
  meaning: Meaning,
  seen: Seen,
  isExportedAgain = false,
): Denotation {
  const { module, declaration } = scope;
  const visit = isExportedAgain ? declaration : scope;
  if (seen.has(scope) || seen.has(visit)) return missing('name');
  seen.add(visit);
  const { importsAreMembers } = module.semantics;
  const isMember = (imported: Entity): boolean =>
    imported.has(Flag.ExportOnly) || (!!importsAreMembers && !(isExportedAgain && imported.has(Flag.Private)));
  const namesakes = withMeaning(cx.named(scope, name), meaning);
  const visible = only(
    namesakes,
    (entity) =>
      !entity.has(Flag.Hidden) && (entity.kind !== 'import' || (isMember(entity) && !importsItself(cx, entity))),
  );
  if (visible.length > 0) return referTo(cx, visible, meaning);

  const { reexports = NONE, wildcards = NONE } = declaration;
  const sources = importsAreMembers && !isExportedAgain ? [...reexports, ...wildcards] : reexports;
  const passedOn = memberOfWildcards(cx, scope, sources, name, meaning, seen);
  if (isFound(passedOn)) return passedOn;
  const whole = declaration.value ? denote(cx, module, declaration.value, 'value') : undefined;
  const wholeFile = fileOf(cx, whole);
  const ofWhole = wholeFile
    ? memberOfFile(cx, wholeFile.root, name, meaning, seen)
    : whole && memberOfSource(cx, scope, declaration.value!, whole, name, meaning);
  if (isFound(ofWhole)) return ofWhole;
  if (
    !passedOn ||
    (declaration.value && !ofWhole) ||
    scope.has(Flag.Open) ||
    module.isLibrary ||
    module.facts.errorLines.length > 0
  )
    return undefined;
  return missing(namesakes.some((entity) => entity.has(Flag.Hidden) && entity.kind !== 'import') ? 'hidden' : 'name');
}

/** A member of what a scope passes on. Namespaces may pass on each other, and a memo ends such a cycle. */
function memberOfSource(
  cx: Context,
  scope: Entity,
  id: ExprId,
  source: Denotation,
  name: string,
  meaning: Meaning,
): Denotation {
  const find = (): Denotation => memberOf(cx, source, name, meaning, scope.module);
  const mayLeadBack = source?.kind === 'reference' || source?.kind === 'namespace' || source?.kind === 'choice';
  return mayLeadBack ? cx.memoByName(scope, `${id} ${name}`, MEANINGS.indexOf(meaning), find) : find();
}

const isPackage = (denotation: Denotation): boolean => denotation?.kind === 'module' && 'package' in denotation.target;

/** The first of these modules, packages or classes that has the name. Unknown if one that is not known might. */
export function memberOfWildcards(
  cx: Context,
  scope: Entity,
  sources: readonly ExprId[],
  name: string,
  meaning: Meaning,
  seen: Seen,
): Denotation {
  let isCertain = true;
  let innerPackage: Denotation;
  for (const id of sources) {
    const source = denote(cx, scope.module, id, 'value');
    const file = fileOf(cx, source);
    let member: Denotation;
    if (file) {
      const listed = file.root.declaration.wildcardNames;
      if (listed ? !listed.includes(name) : file.language.hidesFromWildcard?.(name)) continue;
      member = memberOfFile(cx, file.root, name, meaning, seen, scope.declaration.reexports?.includes(id));
      if (listed && !isFound(member)) member = submoduleOf(cx, source as ModuleValue, name) ?? member;
    } else if (source?.kind === 'missing') continue;
    else member = memberOfSource(cx, scope, id, source, name, meaning);
    // A package around the code shows the packages in it. In one that is imported they hide nothing.
    if (isPackage(member) && isPackage(source) && scope.module.facts.expressions[id][KIND] !== 'package')
      innerPackage ??= member;
    else if (isFound(member) && member?.kind !== 'external') return member;
    isCertain &&= member?.kind === 'missing';
  }
  return innerPackage ?? (isCertain ? missing('name') : undefined);
}

/**
 * Two modules of one repository may declare the same type. A file then means the one that shares the most folders with
 * it.
 */
function nearest(namesakes: readonly Entity[], from: Module): readonly Entity[] {
  const within = ancestorsOf(from.path).map((folder) =>
    namesakes.filter(({ module }) => module.path.startsWith(`${folder}/`)),
  );
  return within.find((entities) => entities.length > 0) ?? namesakes;
}

function declaredInPackage(cx: Context, language: Language, packageName: string, name: string): readonly Entity[] {
  const key = providerKey.member(familyOf(language), packageName, name);
  const find = ({ findable }: Module): Entity[] =>
    flatMap(findable, (scope) => (scope.declaration.package === packageName ? cx.named(cx.touch(scope), name) : NONE));
  return cx.project.cached(key, () =>
    (language.semantics?.reopensTypes ? providedWithDeputies(cx, key, find) : flatMap(cx.providers(key), find)).filter(
      ({ kind }) => kind !== 'import',
    ),
  );
}

/** A name in each of the packages that a file's project brings into it. */
export const impliedMembers = (
  cx: Context,
  { module, parent }: Entity,
  name: string,
  meaning: Meaning,
): Denotation[] =>
  parent || module.isLibrary
    ? NONE
    : cx.bearings
        .impliedPackages(module)
        .map((one) => memberOfPackage(cx, module.language, one, name, meaning, module));

/** A package that no code names, and that all of the repository shares. */
const IS_GLOBAL = /^(<.*>)?$/;

/** What a test declares is not built with the product. A type of many parts must be the same for all files. */
const isBuiltWith = (cx: Context, from: Module, { module, flags }: Entity): boolean =>
  module.isLibrary ||
  !!(flags & Flag.ExportOnly) ||
  cx.bearings.isTest(from) ||
  !cx.bearings.isTest(module) ||
  isIncluded(cx, from, module);

export function memberOfPackage(
  cx: Context,
  language: Language,
  packageName: string,
  name: string,
  meaning: Meaning,
  from?: Module,
): Denotation {
  const namesakes = withMeaning(declaredInPackage(cx, language, packageName, name), meaning);
  const seen = from && IS_GLOBAL.test(packageName) ? only(namesakes, (one) => isBuiltWith(cx, from, one)) : namesakes;
  const visible = (from && includedAmong(cx, from, namesakes)) ?? seen.filter((entity) => !entity.has(Flag.Hidden));
  if (visible.length === 0) return missing(seen.length > 0 ? 'hidden' : 'name');
  const modules = new Set(visible.map(({ module }) => module));
  if (modules.size === 1 || visible.every((entity) => entity.isType && entity.has(Flag.ExportOnly)))
    return referTo(cx, visible, meaning);
  if (from && language.semantics?.overloads && visible.every(({ isType }) => isType)) {
    const defined = visible.filter((entity) => !entity.has(Flag.Signature));
    if ([0, visible.length].includes(defined.length)) return referTo(cx, nearest(visible, from), meaning);
    // A type that is only announced stands for each platform's.
    return choiceOf(nearest(defined, from).map((entity) => referTo(cx, [entity], meaning)));
  }
  if (language.semantics?.overloads || visible.some((entity) => entity.has(Flag.Signature)))
    return referTo(cx, visible, meaning);
  // Files that are built for different platforms may each define it.
  return choiceOf(
    [...modules].map((module) =>
      referTo(
        cx,
        visible.filter((entity) => entity.module === module),
        meaning,
      ),
    ),
  );
}

function submoduleOf(cx: Context, { target, language }: ModuleValue, name: string): Denotation {
  const submodule = language.resolveSubmodule?.(target, name, cx.project);
  return submodule && fromTarget(submodule, language);
}

export function memberOfModule(
  cx: Context,
  value: ModuleValue,
  name: string,
  meaning: Meaning,
  from: Module,
): Denotation {
  const { target, language } = value;
  if ('package' in target) {
    const member = memberOfPackage(cx, language, target.package, name, meaning, from);
    if (isFound(member)) return member;
    const added = withMeaning(addedToPackage(cx, language, target.package, name), meaning);
    if (added.length > 0) return referTo(cx, added, meaning);
    const inner = target.package ? `${target.package}.${name}` : name;
    if (cx.project.hasPackage(inner)) return { kind: 'module', target: { package: inner }, language };
    return submoduleOf(cx, value, name) ?? member;
  }
  const file = fileOf(cx, value);
  const member = file ? memberOfFile(cx, file.root, name, meaning, new Set()) : undefined;
  if (isFound(member)) return member;
  const submodule = submoduleOf(cx, value, name);
  if (isFound(submodule)) return submodule;
  return file?.isLibrary ? external(name) : file ? member : submodule;
}
