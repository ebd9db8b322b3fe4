import { posix } from 'node:path';
import { anyMethodOf, classCalledBack, type GraphNode } from '@crg/core';
import { isMigration } from '../answers/file-roles.js';
import { allNodes } from '../answers/records.js';
import type { Inquiry } from '../repository/inquiry.js';
import { inertTest } from '../risk/inert.js';

/** A decorator, annotation or attribute at the start of a line, or a directive of Go's. */
const DECORATOR = /^\s*(?:@|#?\[|\/\/(?=export|go:))([\w.:\\]+)/;
/** Those that only check, wrap or describe what they stand on. */
const PASSIVE = new RegExp(
  '(^|\\W)(static(method)?|classmethod|overload|final|dataclass|total_ordering|(lru_)?cache|wraps|(async)?contextmanager' +
    '|deprecated|obsolete|suppress\\w*|nullable|n(on|ot)null|jvm\\w+|throws|optin|pure|methodimpl|interface' +
    '|implementation|inline|cold|cfg\\w*|derive|allow|expect|must_use|doc|repr|track_caller|nodiscard)$',
  'i',
);
const OVERRIDE = /^\s*(@override\b|(\w+ +)*override +\w)/i;
/** Where serialisers, forms and templates reach a field through a method that is named after it. */
const ACCESSORS = { languages: ['java', 'php'], name: /^(get|set|is)\p{Lu}/u };
/** Data and lockfiles are too large to be what wires a program. */
const MAX_CONFIG_LENGTH = 100_000;
const WORD = /[\p{L}_$][\p{L}\p{N}_$]*/gu;

/** The last two parts of a path in quotes, by which a setting may name code: `"shop.cache.make_key"`. */
const QUOTED_PATH = /["']\\*(?:\w+(?:\.|\\+))*(\w+)(?:[.:]|\\+)(\w+)["']/g;

/** Go may define a type's methods in any file of its folder. */
const typeKey = (path: string, name: string | null): string => `${posix.dirname(path)} ${name}`;

/** Says why something that crg cannot see may use a symbol which no code is seen to use. */
export class Doubts {
  readonly #lines = new Map<string, string[]>();
  #namers: Map<string, string> | undefined;
  #handedOut: Set<string> | undefined;

  constructor(
    private readonly inquiry: Inquiry,
    private readonly ownerOf: (node: GraphNode) => GraphNode,
  ) {}

  about(node: GraphNode, members: readonly GraphNode[]): string | undefined {
    if (isMigration(node.file_path)) return 'a migration is found by its place';
    const owner = this.ownerOf(node);
    const semantics = this.inquiry.snapshot.world.languageOf(node.file_path)?.semantics;
    // Here outside code may call a method that no supertype declares, and a static one on the class that it is given.
    const isLoose = semantics?.duckTyped || semantics?.structuralTypes || semantics?.implicitInterfaces;
    const isMember = owner.kind !== 'File' && !node.traits.includes('static');
    const isOpen = isLoose && !node.traits.includes('private');
    const head = this.#headOf(node);
    if (head.some((line) => OVERRIDE.test(line))) return 'it overrides something from outside';
    const decorator = this.#decoratorOf(node) ?? members.map((member) => this.#decoratorOf(member)).find(Boolean);
    if (decorator) return `${decorator} may register it`;
    if ((isMember || isOpen) && extendsOutside(owner)) return 'a supertype from outside may use it';
    if (isOpen && this.#isHandedOut(node)) return 'outside code is handed its object';
    if (extendsOutside(node) && !/(Error|Exception)$/.test(node.name))
      return 'a framework may find it by its supertype';
    if (this.inquiry.graph.edgesFrom(node).some(({ kind }) => kind === 'IMPLEMENTS') && isScannable(node))
      return 'an injector may find it by its interface';
    if (owner.kind === 'Variable' || (owner.kind === 'Function' && node.parent_name !== owner.name && node.parent_name))
      return 'its object may be handed on';
    if (isMember && ACCESSORS.languages.includes(node.language) && ACCESSORS.name.test(node.name))
      return 'a serialiser or a template may call it';
    const namers = (this.#namers ??= this.#namesInTexts());
    const { dir, name: stem } = posix.parse(node.file_path);
    const homes = node.parent_name ? [node.parent_name] : [stem, posix.basename(dir)];
    const namer = [node.name, ...homes.map((home) => `${home}.${node.name}`)]
      .map((name) => namers.get(name))
      .find(Boolean);
    return namer && `${namer} names it`;
  }

  #isHandedOut({ kind, file_path, parent_name, traits }: GraphNode): boolean {
    const { graph } = this.inquiry;
    this.#handedOut ??= new Set(
      allNodes(graph)
        .flatMap(({ possibleCalls }) => possibleCalls)
        .flatMap((call) => graph.node(classCalledBack(call) ?? '') ?? [])
        .map((type) => typeKey(type.file_path, type.name)),
    );
    return kind === 'Function' && !traits.includes('static') && this.#handedOut.has(typeKey(file_path, parent_name));
  }

  #decoratorOf(node: GraphNode): string | undefined {
    const names = this.#headOf(node).flatMap((line) => (OVERRIDE.test(line) ? [] : (DECORATOR.exec(line)?.[1] ?? [])));
    return names.find((name) => !PASSIVE.test(name));
  }

  /** Its lines up to the one that names it, and a directive above them. */
  #headOf({ file_path, line_start, line_end, name }: GraphNode): string[] {
    if (!this.#lines.has(file_path))
      this.#lines.set(file_path, this.inquiry.snapshot.textOf(file_path)?.split('\n') ?? []);
    const all = this.#lines.get(file_path)!;
    const own = all.slice(line_start - 1, line_end);
    const end = own.findIndex((line) => !DECORATOR.test(line) && line.includes(name));
    const above = all[line_start - 2]?.startsWith('//') ? [all[line_start - 2]] : [];
    return [...above, ...own.slice(0, end + 1 || 1)];
  }

  /** The first config or template in which each word stands, and the first source file that quotes each path. */
  #namesInTexts(): Map<string, string> {
    const { snapshot, settings } = this.inquiry;
    const isInert = inertTest(settings.inert_globs);
    const namers = new Map<string, string>();
    for (const path of snapshot.paths) {
      const text = isInert(path) ? '' : (snapshot.textOf(path) ?? '');
      if (text.length > MAX_CONFIG_LENGTH) continue;
      const names = snapshot.world.sources.has(path)
        ? [...text.matchAll(QUOTED_PATH)].map(([, home, name]) => `${home}.${name}`)
        : (text.match(WORD) ?? []);
      for (const name of names) if (!namers.has(name)) namers.set(name, path);
    }
    return namers;
  }
}

/** Injectors on these platforms can scan for all that implement an interface. */
const isScannable = ({ language }: GraphNode): boolean => ['csharp', 'java', 'kotlin', 'php'].includes(language);

const extendsOutside = (type: GraphNode): boolean => type.possibleCalls.includes(anyMethodOf(type.qualified_name));
