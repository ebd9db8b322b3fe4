import {
  argumentsIn,
  Flag,
  flatMap,
  KIND,
  nameIn,
  objectIn,
  routeNamedIn,
  siteExpression,
  siteLine,
  siteRole,
  siteSource,
  valueIn,
  type Argument,
  type End,
  type Framework,
  type Need,
  type SymbolId,
  type WrittenCall,
} from '@crg/core';
import { targetsOf, type Call } from '../evaluate/calls.js';
import { explicitParameters } from '../evaluate/declarations.js';
import { NONE, type Entity, type Module } from '../module.js';
import { endAround } from './code.js';
import { MAX_CALL_DEPTH } from './definitions.js';
import { typedCall } from './expressions.js';
import type { Frame, Interpreter } from './interpreter.js';
import { turnsIn } from './loops.js';
import { outsideImportsOf, type Import } from './outside-imports.js';
import { takenMembersOf } from './taken-members.js';
import { Thing, type Step } from './thing.js';
import { newOutput, WireWriter, type Output, type Reading, type Spot } from './wire-writer.js';
import { memberCalled, noteContent, readWritten, writtenOf } from './written.js';

const MAX_HELPERS_BETWEEN = 2;

/** Whether a value may say where a request goes or which template is rendered, itself or by one of its entries. */
const isAddress = (thing: Thing): boolean =>
  [thing, ...thing.entries.map(([, value]) => value)].some(
    ({ pattern }) => /\/|\.(html|j2|jinja2?)$/.test(pattern) || routeNamedIn(pattern),
  );

/** A callee as `*.name` and `*variable.name`, for rules that cannot know its origin. */
function namesOf(module: Module, call: WrittenCall, { method }: Step): string[] {
  const { expressions } = module.facts;
  const name = memberCalled(module, call) ?? method;
  const written = expressions[typeof call.callee === 'number' ? call.callee : 0];
  const object = expressions[written[KIND] === 'member' ? objectIn(written) : 0];
  return object[KIND] === 'name' ? [`*.${name}`, `*${nameIn(object)}.${name}`] : [`*.${name}`];
}

const endIn = ({ path, facts }: Module, symbol: SymbolId): End => ({
  file: path,
  name: facts.symbols[symbol].localName,
});

/** Runs the frameworks' rules over one source file. */
export class SourceReading implements Reading {
  readonly path: string;
  /** The names in some `Framework.requires` that it imports. */
  readonly imported = new Set<string>();
  out = newOutput();
  /** The functions whose bodies are being read for a caller. */
  readonly #entered: Entity[] = [];
  readonly #calls = new Map<Entity, readonly WrittenCall[]>();
  /** What each function needs whatever it is given. */
  readonly #ownNeeds = new Map<Entity, ReadonlySet<string>>();
  #frame: Frame;

  constructor(
    readonly run: Interpreter,
    private readonly module: Module,
    readonly isTest: boolean,
  ) {
    this.path = module.path;
    this.#frame = run.top;
  }

  moduleFor(): Module {
    return this.module;
  }

  read(): void {
    const { module, run } = this;
    const { book, cx, definitions, top } = run;
    const written = writtenOf(module.facts);
    const attempt = (step: () => void): void => cx.recorder.attempt(step);
    for (const call of written.calls) attempt(() => this.#mayMatter(call) && this.#visit(module, call, top));
    if (this.isTest) attempt(() => this.#followHelpers());
    for (const id of written.decorators.keys()) attempt(() => this.#decorated(module.entity(id)));
    module.facts.declarations.forEach(({ kind, name, parent, bases, interfaces }, id) => {
      const isVariable = kind === 'variable' && parent === 0;
      const isSubtype = (bases ?? interfaces) !== undefined && kind !== 'object' && book.has('classes');
      if (!isVariable && !isSubtype) return;
      attempt(() => {
        const entity = this.#whole(module.entity(id));
        const origins = isVariable
          ? [name]
          : definitions.originsOf(entity).map((origin) => origin.replace(/\(\)$/, ''));
        for (const { framework, rule } of book.find(isVariable ? 'variables' : 'classes', origins)) {
          rule(definitions.of(entity, top), this.#writer(framework, this.#spotOf(module.entity(id))));
        }
      });
    });
    for (const framework of book.frameworks) {
      for (const [, rule] of framework.modules?.filter(([path]) => path.test(module.path)) ?? NONE) {
        attempt(() => rule(definitions.of(module.root, top), this.#writer(framework, this.#spotOf(module.root))));
      }
    }
    attempt(() => this.#members());
    attempt(() => this.#imports());
  }

  lend(callee: Thing, router: Thing): string | undefined {
    const entity = callee.definition!;
    const [parameter] = explicitParameters(entity);
    if (!parameter) return undefined;
    this.#enter(entity, { method: '', receiver: this.run.absent, args: () => [router] }, this.#frame, undefined);
    return this.run.declarationId(parameter);
  }

  #writer(framework: Framework, spot: Spot): WireWriter {
    this.run.hasReadParameter = false;
    return new WireWriter(this, framework, spot, this.out);
  }

  /** The type of which a declaration is one part, or else itself. */
  #whole(entity: Entity): Entity {
    if (entity.kind !== 'extension') return entity;
    return this.run.expression(entity.module, entity.declaration.type ?? 0, this.run.top).definition ?? entity;
  }

  #spotOf(entity: Entity): Spot {
    return { source: endAround(entity), line: this.run.lineOf(entity) };
  }

  #visit(module: Module, call: WrittenCall, outer: Frame): void {
    for (const frame of turnsIn(this.run, module, call.scope, outer)) this.#visitOnce(module, call, frame);
  }

  #visitOnce(module: Module, call: WrittenCall, frame: Frame): void {
    const { run } = this;
    const thing = run.call(module, call, frame);
    const step = thing.facets.step!;
    const { shape, origins } = step.callee!;
    const spot = { source: endIn(module, call.source), line: call.line, lastLine: call.lastLine };
    if (shape.kind === 'function' && (call.isHanded || frame.depth > 0)) this.#follow(shape.entity, step, frame, spot);
    // A class is made by the rule of its base, and `new` names its type as an instance.
    const isMade = shape.kind === 'class' || origins.every((origin) => origin.endsWith('()'));
    const called = isMade ? [...origins, ...origins.map((origin) => origin.replace(/\(\)$/, ''))] : origins;
    for (const { framework, rule } of run.book.find('calls', [...called, ...namesOf(module, call, step)])) {
      const outer = [run.subject, this.#frame] as const;
      [run.subject, this.#frame] = [thing, frame];
      try {
        rule(thing, this.#writer(framework, { ...spot }));
      } finally {
        [run.subject, this.#frame] = outer;
      }
    }
  }

  /** A helper that is given a path, a router or a client is read with it. */
  #follow(callee: Entity, step: Step, frame: Frame, spot: Spot): void {
    if (frame.depth >= MAX_CALL_DEPTH || explicitParameters(callee).length === 0) return;
    const args = [...step.args!(), ...step.keywords!().map(([, value]) => value)];
    const isWorthIt = args.some((one) => this.#isMade(one)) || (args.some(isAddress) && this.#leadsToCalls(callee));
    if (isWorthIt) this.#enter(callee, step, frame, spot);
  }

  /**
   * Most calls with a wanted name go to the repository's own code or to a container, as the resolver has found already.
   */
  #mayMatter({ expression, isHanded }: WrittenCall): boolean {
    const [target] = expression ? targetsOf(this.run.cx, this.module, expression) : NONE;
    const callee = target?.constructs ? undefined : target?.best[0]?.entity;
    if (!callee) return true;
    if (!callee.module.isLibrary) return isHanded === true;
    return !callee.parent!.isType || callee.module !== this.run.cx.prelude(this.module.language);
  }

  /** Tests also hand their helpers paths that no cue shows, or that cannot be worked out. */
  #followHelpers(): void {
    const { module, run } = this;
    const isHelper = new Map<Entity, boolean>();
    const written = new Map(writtenOf(module.facts).calls.map((call) => [call.expression, call]));
    for (const site of run.sitesOf(module)) {
      const id = siteExpression(site);
      const callee = siteRole(site) === 'call' ? targetsOf(run.cx, module, id)[0]?.best[0]?.entity : undefined;
      if (!callee || callee.module.isLibrary) continue;
      if (!isHelper.has(callee)) isHelper.set(callee, this.#isHelper(callee));
      if (!isHelper.get(callee)) continue;
      const place = { scope: 0, source: siteSource(site), line: siteLine(site) };
      const call = written.get(id) ?? typedCall(id, module.facts.expressions[id] as Call, place);
      const { step } = run.call(module, call, run.top).facets;
      this.#enter(callee, step!, run.top, { source: endIn(module, place.source), line: place.line });
    }
  }

  #isHelper(callee: Entity): boolean {
    const { cx } = this.run;
    if (callee.has(Flag.Constructor) || explicitParameters(callee).length === 0) return false;
    return cx.bearings.isTest(callee.module) && this.#leadsToCalls(callee);
  }

  /** Whether it has a call that rules may read. A test's helper may also hand its arguments to a neighbour that has. */
  #leadsToCalls(callee: Entity, depth = 0): boolean {
    const { cx } = this.run;
    const { module } = callee;
    if (readWritten(cx, callee, 'callsIn')) return true;
    if (depth === MAX_HELPERS_BETWEEN || !cx.bearings.isTest(module)) return false;
    noteContent(cx, module);
    return (
      writtenOf(module.facts).callsIn.size > 0 &&
      this.#callsIn(callee).some(({ expression }) => {
        const next = targetsOf(cx, module, expression!)[0]?.best[0]?.entity;
        return next?.module === module && this.#leadsToCalls(next, depth + 1);
      })
    );
  }

  #isMade(thing: Thing): boolean {
    return thing.origins.some((origin) => this.run.book.isAlias(origin));
  }

  #enter(callee: Entity, step: Step, outer: Frame, caller: Spot | undefined): void {
    const { run } = this;
    const { module } = callee;
    if (this.#entered.includes(callee) || this.#entered.length >= MAX_CALL_DEPTH) return;
    noteContent(run.cx, module);
    const handed: [parent: Thing, child: string][] = [];
    const frame = run.definitions.enter(callee, step, outer, (argument, parameter) => {
      if (!this.#isMade(argument)) return argument;
      handed.push([argument, run.declarationId(parameter)]);
      return new Thing(run, () => argument, { routerId: run.declarationId(parameter) });
    });
    const calls = this.#callsIn(callee);
    this.#entered.push(callee);
    try {
      const found = this.#gather(() => {
        for (const call of calls) this.#visit(module, call, frame);
      });
      // What the callee needs whatever it is given is its own need, and not the caller's.
      const needs = found.needs.filter((need) => !this.#ownNeedsOf(callee).has(JSON.stringify(need)));
      if (caller) this.out.needs.push(...needs.map((need) => ({ ...need, source: caller.source, line: caller.line })));
      this.out.offers.push(...found.offers);
      if (!caller || found.offers.every(({ type }) => type === 'provide')) return;
      for (const [router, child] of handed) {
        const parent = run.routerIdOf(router);
        const place = { file: caller.source.file, line: caller.line };
        if (parent) this.out.offers.push({ type: 'mount', ...place, parent, child, sharesMiddleware: true });
      }
    } finally {
      this.#entered.pop();
    }
  }

  #ownNeedsOf(callee: Entity): ReadonlySet<string> {
    let own = this.#ownNeeds.get(callee);
    if (own) return own;
    const { needs } = this.#gather(() => {
      for (const call of this.#callsIn(callee)) this.#visit(callee.module, call, this.run.top);
    });
    this.#ownNeeds.set(callee, (own = new Set(needs.map((need) => JSON.stringify(need)))));
    return own;
  }

  #gather(work: () => void): Output {
    const outer = this.out;
    const inner = (this.out = newOutput());
    try {
      work();
    } finally {
      this.out = outer;
    }
    return inner;
  }

  #callsIn(callee: Entity): readonly WrittenCall[] {
    const written = writtenOf(callee.module.facts).callsIn.get(callee.id) ?? NONE;
    return this.#calls.get(callee) ?? this.#calls.set(callee, [...written, ...this.#passingOn(callee)]).get(callee)!;
  }

  /** The calls that pass on a function's parameters, and that the transcript lacks. */
  #passingOn(callee: Entity): WrittenCall[] {
    const { module, declaration } = callee;
    const { expressions } = module.facts;
    const transcribed = new Set(
      writtenOf(module.facts)
        .callsIn.get(callee.id)
        ?.map(({ expression }) => expression),
    );
    const parameters = new Set(explicitParameters(callee).map(({ name }) => name));
    const isPassed = (argument: Argument): boolean => {
      const value = expressions[valueIn(argument)];
      return value[KIND] === 'name' && parameters.has(nameIn(value));
    };
    return flatMap(this.run.sitesOf(module), (site) => {
      const [id, source] = [siteExpression(site), siteSource(site)];
      const call = expressions[id];
      if (source !== declaration.symbol || siteRole(site) !== 'call' || call[KIND] !== 'call') return NONE;
      if (transcribed.has(id) || !argumentsIn(call).some(isPassed)) return NONE;
      return [typedCall(id, call, { scope: callee.id, source, line: siteLine(site) })];
    });
  }

  #decorated(entity: Entity): void {
    const { run } = this;
    const target = run.definitions.of(this.#whole(entity), run.top);
    const decorators = this.module.semantics.composesDecorators
      ? target.decorators
      : writtenOf(this.module.facts)
          .decorators.get(entity.id)!
          .map((term) => run.term(this.module, term, run.top));
    for (const decorator of decorators) {
      const { step } = decorator.facets;
      const lines = decorator.facets.lines?.module === this.module ? decorator.facets.lines : undefined;
      const origins = (step?.callee ?? decorator).origins.map((origin) => origin.replace(/\(\)$/, ''));
      const spot = { ...this.#spotOf(entity), ...(lines?.line ? { line: lines.line, lastLine: lines.lastLine } : {}) };
      for (const { framework, rule } of run.book.find('decorators', origins))
        rule(decorator, target, this.#writer(framework, { ...spot }));
    }
  }

  #members(): void {
    for (const { framework, rule, name, site } of takenMembersOf(this.run, this.module))
      rule(name, this.#writer(framework, { source: endIn(this.module, siteSource(site)), line: siteLine(site) }));
  }

  #imports(): void {
    const { module, run } = this;
    const family = module.language.family ?? module.language.id;
    const needsOf = (imported: Import): readonly Need[] => {
      const { specifier, paths, isPackage, isGuess } = imported;
      if (isPackage) for (const name of run.book.requiredBy(specifier)) this.imported.add(name);
      const place = { source: endIn(module, 0), line: 0 };
      return this.#gather(() => {
        const { needs } = this.out;
        if (paths.length > 0) needs.push({ type: 'file', paths, isCertain: true, ...place });
        if (!specifier.startsWith('.') && !module.language.isStandardModule?.(specifier))
          needs.push({ type: 'import', family, specifier, isGuess, ...place });
        for (const framework of run.book.frameworks) framework.imports?.(imported, this.#writer(framework, place));
      }).needs;
    };
    for (const { needs, users } of outsideImportsOf(run, module, needsOf)) {
      for (const [symbol, line] of users)
        for (const need of needs) this.out.needs.push({ ...need, source: endIn(module, symbol), line });
    }
  }
}
