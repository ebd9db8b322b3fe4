import { UNKNOWN } from '@crg/core';
import { matcherOf } from './patterns.js';

/** One part of a route's path, between slashes. */
export interface Segment {
  /** With parameters as `{name}`. */
  readonly shown: string;
  /** From the most specific to the least. `rest` and `unknown` take any number of parts. */
  readonly kind: (typeof KINDS)[number];
  readonly isOptional?: boolean;
  fits(text: string): boolean;
}

export const KINDS = ['literal', 'mixed', 'digits', 'parameter', 'rest', 'unknown'] as const;

/** The ways to write a parameter: `{id:int}`, `<int:id>`, `[id]`, `:id(\d+)?` and `*rest`. */
const PARAMETER = new RegExp(
  [
    /\{(?<braced>(?:[^{}]|\{[^{}]*\})*)\}/,
    /<(?<angled>[^<>]+)>/,
    /\[\[?(?<bracketed>(?:\.\.\.)?[\w-]+)\]\]?/,
    /(?<![^/.-]):(?<coloned>\w+(?:\([^)]*\)|\{(?:[^{}]|\{[^{}]*\})*\})?[?*+]?)/,
    /(?<![^/])(?<starred>\*+\w*)/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);
const DIGITS = /^(int|long|\\d\+|\[0-9\]\+)$/;
const REST = /^(path|\.[*+])$/;
const SLOT = '\0';

interface Parameter {
  name: string;
  kind: 'digits' | 'parameter' | 'rest';
  isOptional: boolean;
}

function parameterOf(written: string, groups: Record<string, string | undefined>): Parameter {
  const body =
    groups.angled?.replace(/^(.*):(\w+)$/, '$2:$1') ?? Object.values(groups).find((one) => one !== undefined)!;
  const [, lead, name, tail] = /^(\*+|\.\.\.)?([\w-]*)(.*)$/s.exec(body)!;
  const constraint = tail.replace(/[?*+]$(?<![\].d][*+])/, '').replace(/^[:({]\s*|[)}]$/g, '');
  const isRest = lead !== undefined || /^(\.\.\.|[*+])$/.test(tail) || REST.test(constraint);
  const isOptional = /(^|[^(])\?$|^=|^\*$/.test(tail) || written.startsWith('[[') || lead?.startsWith('*') === true;
  return { name: name || '*', kind: isRest ? 'rest' : DIGITS.test(constraint) ? 'digits' : 'parameter', isOptional };
}

export interface RoutePath {
  readonly shown: string;
  readonly segments: readonly Segment[];
  readonly endsInSlash: boolean;
}

/** One path under another, with one slash between them. */
export function joinPaths(prefix: string, path: string): string {
  return prefix && path ? `${prefix.replace(/\/+$/, '')}/${path.replace(/^\/+/, '')}` : prefix || path;
}

export function parseRoutePath(path: string): RoutePath {
  const parameters: Parameter[] = [];
  const slotted = path.replace(PARAMETER, (written: string, ...rest: unknown[]) => {
    parameters.push(parameterOf(written, rest.at(-1) as Record<string, string | undefined>));
    return SLOT;
  });
  const segments = slotted
    .split('/')
    .filter(Boolean)
    .map((part): Segment => {
      const own = parameters.splice(0, part.split(SLOT).length - 1);
      const names = own.map(({ name }) => `{${name}}`);
      const shown = part.replaceAll(SLOT, () => names.shift()!).replaceAll(UNKNOWN, '{?}');
      if (part === UNKNOWN) return { shown, kind: 'unknown', isOptional: true, fits: () => true };
      if (part === SLOT) return { ...own[0], shown, fits: (text) => own[0].kind !== 'digits' || /^\d+$/.test(text) };
      const pattern = part.replaceAll(SLOT, UNKNOWN);
      return { shown, kind: pattern.includes(UNKNOWN) ? 'mixed' : 'literal', fits: matcherOf(pattern) };
    });
  const endsInSlash = segments.length > 0 && path.endsWith('/');
  const start = segments[0]?.kind === 'unknown' ? '' : '/';
  return {
    shown: start + segments.map(({ shown }) => shown).join('/') + (endsInSlash ? '/' : ''),
    segments,
    endsInSlash,
  };
}
