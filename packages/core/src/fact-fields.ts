/*
 * The fields of `Expression`, `Argument` and `Site` by name. They are tuples, which are small and quick to store, and
 * only this file reads them by position.
 */
import type { Argument, Expression, Site } from './facts.js';
import type { DeclId, ExprId, SymbolId } from './ids.js';

/**
 * Where an expression has its kind. It is no function, since `expression[KIND]` narrows the expression's type and a
 * call cannot.
 */
export const KIND = 0;

export type ExpressionKind = Expression[typeof KIND];
export type ExpressionOf<Kind extends ExpressionKind> = Extract<Expression, { readonly [KIND]: Kind }>;
type Of<Kind extends ExpressionKind> = ExpressionOf<Kind>;

export const nameIn = (expression: Of<'name' | 'injected' | 'package' | 'builtin'>): string => expression[1];
export const scopeIn = (expression: Of<'name' | 'injected'>): DeclId => expression[2];
/** Only assignments that are declared before this one count. */
export const horizonIn = (expression: Of<'name'>): DeclId => expression[3];
export const specifierIn = (expression: Of<'module'>): string => expression[1];

export const objectIn = (expression: Of<'member'>): ExprId => expression[1];
export const memberNameIn = (expression: Of<'member'>): string => expression[2];
export const ownMemberIn = (expression: Of<'extended'>): ExprId => expression[1];
export const extensionIn = (expression: Of<'extended'>): ExprId => expression[2];

export const calleeIn = (expression: Of<'call' | 'new'>): ExprId => expression[1];
export const argumentsIn = (expression: Of<'call' | 'new'>): readonly Argument[] => expression[2];
export const callTypeArgumentsIn = (expression: Of<'call' | 'new'>): readonly ExprId[] | undefined => expression[3];

export const typeIn = (expression: Of<'instance'>): ExprId => expression[1];
export const typeArgumentsIn = (expression: Of<'instance' | 'builtin'>): readonly ExprId[] | undefined => expression[2];

/** What is declared, or the scope in which `this` or `super` stands. */
export const declarationIn = (expression: Of<'declared' | 'this' | 'super'>): DeclId => expression[1];
/** The value whose class is taken, the tuple whose item is, or the call that expects something. */
export const operandIn = (expression: Of<'classOf' | 'item' | 'expected'>): ExprId => expression[1];
export const positionIn = (expression: Of<'item' | 'expected'>): number => expression[2];
export const expectedResultIn = (expression: Of<'expected'>): ExprId | undefined => expression[3];
export const partsIn = (expression: Of<'union' | 'intersection' | 'first' | 'tuple'>): readonly ExprId[] =>
  expression[1];

/** Undefined for an argument that is passed by position. */
export const keywordIn = (argument: Argument): string | undefined =>
  typeof argument === 'number' ? undefined : argument[0];
export const valueIn = (argument: Argument): ExprId => (typeof argument === 'number' ? argument : argument[1]);

export type SiteRole = Site[0];

export const siteRole = (site: Site): SiteRole => site[0];
const CHECKS = new Set<SiteRole>(['set', 'read', 'fill', 'need', 'unpack', 'fit']);
/** Whether a site only serves to find broken uses. */
export const isCheck = (site: Site): boolean => CHECKS.has(site[0]);
export const siteExpression = (site: Site): ExprId => site[1];
export const siteSource = (site: Site): SymbolId => site[2];
export const siteLine = (site: Site): number => site[3];
