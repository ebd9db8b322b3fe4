import { appendTo, KIND, memberNameIn, type DeclId, type FileFacts, type Term, type WrittenCall } from '@crg/core';
import type { Context } from '../context.js';
import { extendKey, lookupKey } from '../lookups/keys.js';
import { NONE, type Entity, type Module } from '../module.js';

type Terms = ReadonlyMap<DeclId, readonly Term[]>;

function byDeclaration(pairs: readonly (readonly [DeclId, Term])[] = NONE): Terms {
  const terms = new Map<DeclId, Term[]>();
  for (const [declaration, term] of pairs) appendTo(terms, declaration, term);
  return terms;
}

/** One file's transcript, by declaration. */
export class Written {
  readonly calls: readonly WrittenCall[];
  readonly values: Terms;
  readonly additions: Terms;
  readonly decorators: Terms;
  /** The calls inside each function, at any depth. */
  readonly callsIn = new Map<DeclId, WrittenCall[]>();
  /** By the scope of a loop's body, its variable and the list whose items that takes. */
  readonly loops = new Map<DeclId, readonly [item: DeclId, list: Term]>();
  /** The call to which each lambda is given. */
  readonly takers = new Map<DeclId, WrittenCall>();

  constructor({ transcript, declarations }: FileFacts) {
    this.calls = transcript?.calls ?? NONE;
    this.values = byDeclaration(transcript?.values);
    this.additions = byDeclaration(transcript?.additions);
    this.decorators = byDeclaration(transcript?.decorators);
    for (const [item, term] of transcript?.values ?? NONE) {
      if (typeof term === 'object' && 'spread' in term) this.loops.set(declarations[item].parent, [item, term.spread]);
    }
    for (const call of this.calls) {
      for (let scope = call.scope; scope; scope = declarations[scope].parent) {
        if (declarations[scope].kind === 'function') appendTo(this.callsIn, scope, call);
      }
      for (const term of call.keywords ? [...call.args, ...call.keywords.map(([, value]) => value)] : call.args) {
        if (typeof term === 'object' && 'lambda' in term) this.takers.set(term.lambda, call);
      }
    }
  }
}

const indexes = new WeakMap<FileFacts, Written>();

export const writtenOf = (facts: FileFacts): Written =>
  indexes.get(facts) ?? indexes.set(facts, new Written(facts)).get(facts)!;

/** The `name` of `object.name()`, as it is written. */
export function memberCalled({ facts }: Module, { callee }: WrittenCall): string | undefined {
  if (typeof callee !== 'number') return typeof callee === 'object' && 'member' in callee ? callee.member : undefined;
  const written = facts.expressions[callee];
  return written[KIND] === 'member' ? memberNameIn(written) : undefined;
}

/** Records that the answer may differ after any edit to this file. */
export const noteContent = (cx: Context, module: Module): void => cx.recorder.note(lookupKey('content', module.path));

const PARTS = ['values', 'additions', 'decorators', 'callsIn', 'takers'] as const;
type PartName = (typeof PARTS)[number];

/** Locals have no key, and share their file's. */
const absenceKey = ({ key, module }: Entity, part: PartName): number =>
  key === undefined ? lookupKey(`written ${part}`, module.path) : extendKey(key, `\0written ${part}`);

/** What is written about a declaration. That nothing is, stays true until its part of `outlineOf` changes. */
export function readWritten<Name extends PartName>(
  cx: Context,
  entity: Entity,
  part: Name,
): ReturnType<Written[Name]['get']> {
  const found = writtenOf(entity.module.facts)[part].get(entity.id);
  if (found) noteContent(cx, entity.module);
  else cx.recorder.note(absenceKey(entity, part));
  return found as ReturnType<Written[Name]['get']>;
}

/** Which declarations have something written, as the answer to each look-up that found nothing. */
export function outlineOf(module: Module): Map<number, string> {
  const { facts } = module;
  const written = writtenOf(facts);
  const seen = new Map<string, number>();
  const labels: string[] = [];
  for (const { name, parent } of facts.transcript ? facts.declarations : NONE) {
    const label = `${labels[parent] ?? ''}.${name}`;
    labels.push(`${label}#${seen.get(label) ?? 0}`);
    seen.set(label, (seen.get(label) ?? 0) + 1);
  }
  const outline = new Map<number, string>();
  for (const part of PARTS) {
    for (const id of written[part].keys()) {
      const key = absenceKey(module.entity(id), part);
      outline.set(key, `${outline.get(key) ?? ''} ${labels[id]}`);
    }
  }
  return outline;
}
