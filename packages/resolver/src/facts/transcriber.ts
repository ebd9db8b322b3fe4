import {
  calleeIn,
  callTypeArgumentsIn,
  declarationIn,
  KIND,
  memberNameIn,
  objectIn,
  partsIn,
  specifierIn,
  type Cues,
  type DeclId,
  type ExprId,
  type SymbolId,
  type Term,
  type Transcript,
  type WrittenCall,
} from '@crg/core';
import type { FactsBuilder } from './facts-builder.js';

/** A node of a language's own syntax tree, a text or an expression. */
export type Part<Node> = Node | string | ExprId;

/** A call as a language sees it. Without `receiver` and `callee`, the callee is that of the node's expression. */
export interface CallForm<Node> {
  kind: 'call';
  /** The callee's last name, and its offset. */
  name: string;
  at: number;
  receiver?: Node;
  callee?: Node | ExprId;
  args: readonly Node[];
  /** The callee may be an extension, to which the receiver is handed. */
  passesReceiver?: boolean;
}

/** How a node is written. A node without a form is transcribed as its expression. */
export type Form<Node> =
  | CallForm<Node>
  | { kind: 'join' | 'list' | 'map' | 'either'; parts: readonly Part<Node>[] }
  /** An entry of a map, or an argument with a keyword. */
  | { kind: 'pair'; key: Part<Node>; value: Part<Node> }
  | { kind: 'member'; object: Node; name: string }
  | { kind: 'same' | 'spread'; inner: Part<Node> };

/** What a transcriber needs to know of a language's tree. Nodes are transcribed after they were read for facts. */
export interface Syntax<Node> {
  formOf(node: Node): Form<Node> | undefined;
  expressionOf(node: Node): ExprId;
  extentOf(node: Node): readonly [start: number, end: number];
  /** Where the parser stands. */
  here(): { scope: DeclId; source: SymbolId };
}

/** A string that starts like a path, goes on with one after an interpolation, or ends like a template's name. */
const PATH_CUE = /["'`}]\/(?:[\w{$#]|["'`]\s*\+)|\.(?:html|j2|jinja2?)["']/g;
/** Anything longer is prose or data, unless a path or a wanted call stands in it. */
const MAX_PLAIN_LENGTH = { local: 80, shared: 4000 };
const MAX_TEXT_LENGTH = 400;
const MAX_PARTS = 2000;

/** Keeps the calls, values and decorators that frameworks may read, as they are written. */
export class Transcriber<Node extends object> {
  readonly #calls: WrittenCall[] = [];
  readonly #values: [DeclId, Term][] = [];
  readonly #additions: [DeclId, Term][] = [];
  readonly #decorators: [DeclId, Term][] = [];
  readonly #terms = new Map<Node, Term>();
  readonly #paths: number[] = [];
  /** The variables that hold a path, or what a maker made. */
  readonly #notable = new Set<string>();
  #lastCall = -1;
  #lastMaker = -1;
  #maxText = MAX_TEXT_LENGTH;

  constructor(
    private readonly facts: FactsBuilder,
    private readonly syntax: Syntax<Node>,
    private readonly cues: Cues | undefined,
  ) {
    if (cues) for (const { index } of facts.text.matchAll(PATH_CUE)) this.#paths.push(index);
  }

  /**
   * Tell it of every call, after its arguments. `name` is the callee's last, and stands at `at`. A cue may also ask for
   * it by its `ending`, such as `*_path`.
   */
  called(node: Node, name: string, at: number, end: number, ending?: string): void {
    const { cues } = this;
    if (!cues) return;
    const original = cues.calls.has(name) ? name : (ending ?? this.#importedAs(name));
    const isWanted = original !== undefined && cues.calls.has(original);
    const isHanded = this.#lastMaker >= at || this.#hasPath(at, end) || this.#isHandedNotable(node);
    if (!isWanted && !isHanded) return;
    const term = this.termOf(node);
    if (isHanded && typeof term === 'object' && 'call' in term) this.#calls[term.call].isHanded = true;
    this.#lastCall = at;
    if (isWanted && cues.makers.has(original)) this.#lastMaker = at;
  }

  /** Transcribes a call that no cue shows. */
  keep(node: Node): void {
    if (!this.cues) return;
    this.termOf(node);
    this.#lastCall = Math.max(this.#lastCall, this.syntax.extentOf(node)[0]);
  }

  /** A variable is given this value, or a function returns it. */
  holds(declaration: DeclId, node: Node | undefined, isLocal: boolean): void {
    if (!this.cues || !node) return;
    const [start, end] = this.syntax.extentOf(node);
    const isNotable = this.#lastMaker >= start || this.#hasPath(start, end) || this.#holdsNotable(node);
    const isCued = isNotable || this.#lastCall >= start;
    if (!isCued && !this.#isPlain(node, end - start, isLocal)) return;
    const term = this.termOf(node);
    const { kind, name, type, value } = this.facts.declarations[declaration];
    // The facts know a function already, unless a declared type hides it.
    if (typeof term === 'object' && 'lambda' in term && (kind !== 'variable' || !type || value)) return;
    if (isNotable && kind === 'variable') this.#notable.add(name);
    this.#values.push([declaration, term]);
  }

  adds(declaration: DeclId, node: Node | undefined): void {
    if (this.cues && node) this.#additions.push([declaration, this.termOf(node)]);
  }

  /** A variable takes each item of a list in turn. Tell it after the loop's body, which starts at `start`. */
  iterates(declaration: DeclId, list: Node, start: number): void {
    if (this.#lastCall >= start) this.#values.push([declaration, { spread: this.termOf(list) }]);
  }

  decorates(declaration: DeclId, decorator: Term): void {
    if (this.cues) this.#decorators.push([declaration, decorator]);
  }

  /** Long texts are kept during this work: a decorator may hold a whole template. */
  keepingTexts(work: () => void): void {
    const outer = this.#maxText;
    this.#maxText = Infinity;
    work();
    this.#maxText = outer;
  }

  /** A call that the language writes in another way, such as a directive in a comment. */
  callOf(callee: ExprId, args: readonly Term[], at: number): Term {
    const line = this.facts.lineAt(at);
    return { call: this.#calls.push({ callee, args, ...this.syntax.here(), line, lastLine: line }) - 1 };
  }

  termOf(part: Part<Node>): Term {
    if (typeof part === 'string') return part.length > this.#maxText ? 0 : part;
    if (typeof part === 'number') return part;
    const form = this.#terms.has(part) ? undefined : this.syntax.formOf(part);
    if (!form) return this.#terms.get(part) ?? this.#leaf(part);
    if (form.kind === 'call') return this.#call(part, form);
    const terms = (parts: readonly Part<Node>[]): Term[] => parts.slice(0, MAX_PARTS).map((one) => this.termOf(one));
    switch (form.kind) {
      case 'join':
        return form.parts.every((one) => typeof one === 'string')
          ? this.termOf(form.parts.join(''))
          : { join: terms(form.parts) };
      case 'list':
        return { list: terms(form.parts) };
      case 'either':
        return { either: terms(form.parts) };
      case 'map':
        return { map: form.parts.slice(0, MAX_PARTS).map((one) => this.#pair(one) ?? [0, this.#unspread(one)]) };
      case 'pair':
        return { map: [this.#pair(part)!] };
      case 'member':
        return this.#member(form.object, form.name);
      case 'same':
        return this.termOf(form.inner);
      case 'spread':
        return { spread: this.termOf(form.inner) };
    }
  }

  finish(): Transcript | undefined {
    const [calls, values, additions, decorators] = [this.#calls, this.#values, this.#additions, this.#decorators];
    return calls.length + values.length + decorators.length > 0 ? { calls, values, additions, decorators } : undefined;
  }

  #leaf(node: Node): Term {
    const id = this.syntax.expressionOf(node);
    const expression = this.facts.expressions[id];
    const lambda = expression[KIND] === 'declared' ? declarationIn(expression) : 0;
    if (this.facts.declarations[lambda].kind !== 'function') return id;
    const [start, end] = this.syntax.extentOf(node);
    return { lambda, line: this.facts.lineAt(start), lastLine: this.facts.lineAt(end - 1) };
  }

  #member(object: Node, name: string): Term {
    const of = this.termOf(object);
    return typeof of === 'number' ? of && this.facts.member(of, name) : { member: name, of };
  }

  #pair(part: Part<Node>): [Term, Term] | undefined {
    const form = typeof part === 'object' ? this.syntax.formOf(part) : undefined;
    return form?.kind === 'pair' ? [this.termOf(form.key), this.termOf(form.value)] : undefined;
  }

  #unspread(part: Part<Node>): Term {
    const term = this.termOf(part);
    return typeof term === 'object' && 'spread' in term ? term.spread : term;
  }

  #call(node: Node, { name, at, receiver, callee, args: written }: CallForm<Node>): Term {
    const { facts, syntax } = this;
    const typed = this.#typedCall(syntax.expressionOf(node));
    const args: Term[] = [];
    const keywords: [string, Term][] = [];
    for (const argument of written.slice(0, MAX_PARTS)) {
      const pair = this.#pair(argument);
      if (!pair) args.push(this.termOf(argument));
      else if (typeof pair[0] === 'string') keywords.push([pair[0], pair[1]]);
    }
    const named = typeof callee === 'object' ? this.termOf(callee) : (callee ?? typed?.callee ?? 0);
    const call: WrittenCall = {
      callee: receiver ? this.#member(receiver, name) : named,
      args,
      keywords: keywords.length > 0 ? keywords : undefined,
      typeArgs: typed?.typeArgs,
      expression: typed?.id,
      ...syntax.here(),
      line: facts.lineAt(at),
      lastLine: facts.lineAt(syntax.extentOf(node)[1] - 1),
    };
    const term = { call: this.#calls.push(call) - 1 };
    this.#terms.set(node, term);
    return term;
  }

  #typedCall(id: ExprId): { id: ExprId; callee: ExprId; typeArgs?: readonly ExprId[] } | undefined {
    const expression = this.facts.expressions[id];
    if (expression[KIND] === 'first') return this.#typedCall(partsIn(expression)[0]);
    if (expression[KIND] !== 'call' && expression[KIND] !== 'new') return undefined;
    return { id, callee: calleeIn(expression), typeArgs: callTypeArgumentsIn(expression) };
  }

  /** The name that an import has where it comes from. A module's default export has the module's. */
  #importedAs(name: string): string | undefined {
    const { expressions, declarations } = this.facts;
    const { kind, value = 0 } = declarations[this.facts.lastDeclared(name)];
    if (kind !== 'import') return undefined;
    let imported = expressions[value];
    if (imported[KIND] === 'member' && memberNameIn(imported) === 'default') imported = expressions[objectIn(imported)];
    if (imported[KIND] === 'member') return memberNameIn(imported);
    return imported[KIND] === 'module' ? specifierIn(imported).split('.').at(-1) : undefined;
  }

  #isPlain(node: Node, length: number, isLocal: boolean): boolean {
    if (length > MAX_PLAIN_LENGTH[isLocal ? 'local' : 'shared']) return false;
    const form = this.syntax.formOf(node);
    if (form?.kind === 'same') return typeof form.inner !== 'object' || this.#isPlain(form.inner, length, isLocal);
    const isText = form?.kind === 'join' || form?.kind === 'either';
    return isText || (!isLocal && (form?.kind === 'list' || form?.kind === 'map'));
  }

  #hasPath(start: number, end: number): boolean {
    const paths = this.#paths;
    let low = 0;
    for (let high = paths.length; low < high;) {
      const middle = (low + high) >> 1;
      if (paths[middle] < start) low = middle + 1;
      else high = middle;
    }
    return low < paths.length && paths[low] < end;
  }

  #namesNotable(start: number, end: number): boolean {
    return this.#notable.size > 0 && end - start < 40 && this.#notable.has(this.facts.text.slice(start, end));
  }

  #isHandedNotable(node: Node): boolean {
    const form = this.#notable.size > 0 || this.#lastMaker >= 0 ? this.syntax.formOf(node) : undefined;
    if (form?.kind !== 'call') return false;
    const receiver = form.passesReceiver && form.receiver && this.syntax.extentOf(form.receiver);
    if (receiver && (this.#lastMaker >= receiver[0] || this.#namesNotable(...receiver))) return true;
    return form.args.some((argument) => this.#namesNotable(...this.syntax.extentOf(argument)));
  }

  /** Whether it is a notable variable, or a list with one: `return router, nil`. */
  #holdsNotable(node: Node): boolean {
    const form = this.#notable.size > 0 ? this.syntax.formOf(node) : undefined;
    return (form?.kind === 'list' ? form.parts : [node]).some(
      (part) => typeof part === 'object' && this.#namesNotable(...this.syntax.extentOf(part)),
    );
  }
}
