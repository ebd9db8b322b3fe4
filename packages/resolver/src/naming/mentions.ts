import {
  argumentsIn,
  calleeIn,
  extensionIn,
  type Expression,
  type ExprId,
  type FileFacts,
  keywordIn,
  KIND,
  memberNameIn,
  nameIn,
  objectIn,
  ownMemberIn,
  scopeIn,
  siteExpression,
  siteRole,
  typeIn,
} from '@crg/core';
import { Context } from '../context.js';
import { denoteUse, entitiesIn } from '../edges/uses.js';
import { targetsOf } from '../evaluate/calls.js';
import { denote, evaluate } from '../evaluate/expressions.js';
import { memberOf } from '../evaluate/members.js';
import { wholeExport } from '../evaluate/modules.js';
import { lookUpName } from '../evaluate/scopes.js';
import { type Denotation, isFound, type Meaning } from '../evaluate/values.js';
import type { Entity, Module } from '../module.js';
import { overlaid } from '../overlay.js';
import type { World } from '../world.js';
import { rivalInScope, rivalMember, rivalOfDeclaration } from './clashes.js';
import { type Identity, homeOfLocal, identityOf } from './identity.js';
import { markOn, unmarked } from './marks.js';

/** One thing that an occurrence of a name does. `{ total }` does two: it is a key, and a value. */
export interface Mention {
  side: 'key' | 'value';
  means: Identity[];
  /** It is known what it means, even if that has another name or lies outside. */
  isKnown: boolean;
  /** It declares the name, or sets it in a literal. */
  defines?: boolean;
  /** Both sides of an import go by one name. */
  isImport?: boolean;
  /** Where it means a local variable, the lines in which that may be seen. */
  localTo?: { lineStart: number; lineEnd: number };
  /** For a member of an object that has no declared type, the names of all its members. */
  shape?: string[];
  /** What the new name means there already. */
  rival?(newName: string): string | undefined;
}

function linesOfLocal(entity: Entity | undefined): Mention['localTo'] {
  const home = entity && homeOfLocal(entity);
  return home && (home.symbol ?? home.module.facts.symbols[0]);
}

/** How many of the places that use a name find nothing, if a file had these facts. */
export function strayUses(world: World, path: string, facts: FileFacts, name: string): number {
  const cx = new Context(overlaid(world, new Map([[path, { language: world.languageOf(path)!, facts }]])));
  const isStray = (id: ExprId): boolean =>
    !isFound(cx.recorder.attempt(() => denote(cx, cx.module(path)!, id, 'value')));
  const spells = (one: Expression): boolean =>
    one[KIND] === 'name' ? nameIn(one) === name : one[KIND] === 'member' && memberNameIn(one) === name;
  return facts.expressions.filter((one, id) => spells(one) && isStray(id)).length;
}

/** What the marked occurrences of a name in one file mean. See marks.ts. */
export class Mentions {
  readonly #byMark = new Map<number, Mention[]>();
  readonly #cx: Context;
  readonly #module: Module;

  constructor(
    world: World,
    path: string,
    marked: FileFacts,
    private readonly name: string,
  ) {
    const source = { language: world.languageOf(path)!, facts: unmarked(marked, name) };
    this.#cx = new Context(overlaid(world, new Map([[path, source]])));
    this.#module = this.#cx.module(path)!;
    this.#readDeclarations(marked);
    this.#readExpressions(marked);
  }

  at(mark: number): readonly Mention[] {
    return this.#byMark.get(mark) ?? [];
  }

  /** For a bare name that the parser passed over. It is unknown if the symbol around it declares the name again. */
  onLine(line: number, isDecorator: boolean): Mention {
    const { declarations, symbols } = this.#module.facts;
    const isAround = (symbol = 0): boolean => symbols[symbol].lineStart <= line && line <= symbols[symbol].lineEnd;
    const scope = this.#module.entity(
      Math.max(
        0,
        declarations.findLastIndex(({ symbol }) => symbol && isAround(symbol)),
      ),
    );
    // `@size.setter` stands on a namesake of what it means.
    if (isDecorator && scope.name === this.name) return { side: 'value', means: [identityOf(scope)], isKnown: true };
    const hides = (inner: Entity): boolean =>
      !inner.symbol && inner.children.some((child) => child.name === this.name || hides(child));
    if (scope.children.some(hides)) return { side: 'value', means: [], isKnown: false };
    const find = (meaning: Meaning): Denotation =>
      lookUpName(this.#cx, this.#module, scope.id, this.name, Infinity, meaning);
    return this.#mention('value', [find('type'), find('value')].find(isFound));
  }

  #add(text: string | undefined, make: () => Mention): void {
    const own = markOn(text, this.name);
    // Where facts put a sign before a field's name, the word without it is a variable.
    const mark = own ?? markOn(text, this.name.replace(/^\./, ''));
    if (mark === undefined) return;
    const mention: Mention =
      own === undefined
        ? { side: 'value', means: [], isKnown: true }
        : (this.#cx.recorder.attempt(make) ?? { side: 'key', means: [], isKnown: false });
    this.#byMark.set(mark, [...this.at(mark), mention]);
  }

  #mention(side: Mention['side'], found: Denotation, more?: Partial<Mention>): Mention {
    const entities = entitiesIn(wholeExport(this.#cx, found, 'value')).filter(({ name }) => name === this.name);
    return {
      side,
      means: entities.map(identityOf),
      isKnown: isFound(found),
      localTo: linesOfLocal(entities[0]),
      ...more,
    };
  }

  #readDeclarations({ declarations }: FileFacts): void {
    const [cx, module] = [this.#cx, this.#module];
    declarations.forEach(({ name, wildcardNames = [] }, id) => {
      this.#add(name, () => {
        const entity = module.entity(id);
        return {
          side: entity.parent!.kind === 'object' ? 'key' : 'value',
          means: [identityOf(entity)],
          isKnown: true,
          defines: true,
          shape: this.#shapeOf(entity.parent!),
          localTo: linesOfLocal(entity),
          isImport: entity.kind === 'import',
          rival: (newName) => rivalOfDeclaration(cx, entity, newName),
        };
      });
      for (const listed of wildcardNames)
        this.#add(listed, () => this.#mention('value', lookUpName(cx, module, id, this.name, Infinity, 'value')));
    });
  }

  /** The members of an object that has no declared type: a literal, or a function to which they are assigned. */
  #shapeOf(owner: Entity): string[] | undefined {
    const { kind, name, parent, declaration } = owner;
    if (kind === 'object')
      return evaluate(this.#cx, this.#module, declaration.context) ? undefined : [...owner.members.keys()];
    const parts = kind === 'namespace' && parent ? this.#cx.named(parent, name) : [];
    const isOnFunction = parts.some((part) => part.kind === 'function');
    return isOnFunction
      ? parts.flatMap((part) => (part.kind === 'namespace' ? [...part.members.keys()] : []))
      : undefined;
  }

  #readExpressions({ expressions, sites }: FileFacts): void {
    const [cx, module] = [this.#cx, this.#module];
    const meanings = new Map<ExprId, Meaning>();
    /** The member and the extension that an `extended` chooses between. */
    const wholes = new Map<ExprId, ExprId>();
    expressions.forEach((expression, id) => {
      if (expression[KIND] === 'call') meanings.set(calleeIn(expression), 'callee');
      else if (expression[KIND] === 'new') meanings.set(calleeIn(expression), 'type');
      else if (expression[KIND] === 'instance') meanings.set(typeIn(expression), 'type');
      else if (expression[KIND] === 'extended')
        wholes.set(ownMemberIn(expression), id).set(extensionIn(expression), id);
    });
    const filled = new Set(sites.filter((site) => siteRole(site) === 'fill').map(siteExpression));
    expressions.forEach((expression, id) => {
      const whole = wholes.get(id) ?? id;
      const meaning = meanings.get(whole) ?? 'value';
      const found = (): Denotation =>
        [denote(cx, module, whole, meaning), denoteUse(cx, module, whole), denote(cx, module, whole, 'type')].find(
          isFound,
        );
      if (expression[KIND] === 'name' || expression[KIND] === 'injected') {
        const rival = (newName: string) => rivalInScope(cx, module.entity(scopeIn(expression)), newName, found());
        this.#add(nameIn(expression), () => this.#mention('value', found(), { rival }));
      } else if (expression[KIND] === 'member') {
        const rival = (newName: string) => rivalMember(cx, module, objectIn(expression), newName, found());
        this.#add(
          memberNameIn(expression),
          () =>
            (!found() && this.#onFunction(objectIn(expression))) ||
            this.#mention('key', found(), { rival, defines: filled.has(id) }),
        );
      } else if (expression[KIND] === 'call' || expression[KIND] === 'new') {
        for (const argument of argumentsIn(expression)) this.#add(keywordIn(argument), () => this.#keyword(id));
      }
    });
  }

  /** Code may give a function members that nothing declares. */
  #onFunction(object: ExprId): Mention | undefined {
    const [holder] = entitiesIn(denote(this.#cx, this.#module, object, 'value'));
    if (!holder || holder.module.isLibrary || evaluate(this.#cx, this.#module, object)?.kind !== 'function')
      return undefined;
    const shape = this.#module.facts.expressions.flatMap((one) =>
      one[KIND] === 'member' && objectIn(one) === object ? memberNameIn(one) : [],
    );
    return { side: 'key', means: [`${identityOf(holder)}\0${holder.name}`], isKnown: false, shape };
  }

  /** A keyword names a parameter, or else a field of the record that the call makes. */
  #keyword(call: ExprId): Mention {
    const targets = targetsOf(this.#cx, this.#module, call);
    const entities = targets.flatMap(({ best, constructs }) => {
      const parameters = best.flatMap(({ entity }) => entity.parameters).filter(({ name }) => name === this.name);
      const fields = constructs ? entitiesIn(memberOf(this.#cx, constructs, this.name, 'value', this.#module)) : [];
      return parameters.length > 0 && best.some(({ entity }) => entity.symbol)
        ? parameters
        : [...parameters, ...fields];
    });
    return { side: 'key', means: entities.map(identityOf), isKnown: entities.length > 0 };
  }
}
