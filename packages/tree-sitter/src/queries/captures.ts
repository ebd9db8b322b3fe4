// What query files may capture. docs/query-languages.md says what each means.

export interface Capture {
  start: number;
  end: number;
  text: string;
}

export const DEFINITIONS = [
  'definition.module',
  'definition.class',
  'definition.object',
  'definition.type',
  'definition.function',
  'definition.test',
  'definition.variable',
] as const;

/** Of two matches with one extent, the one whose role comes first here is around the other. */
export const ROLES = [
  'argument',
  ...DEFINITIONS,
  'package',
  'extension',
  'import',
  'scope',
  'parameter',
  'local',
  'base',
  'exports',
  'call',
  'reference',
  'value',
  'dispatch',
  'decorator',
  'plain',
  'opaque',
  'comment',
  'string',
  'boundary',
] as const;

const PARTS = [
  'name',
  'owner',
  'receiver',
  'callee',
  'piped',
  'module',
  'member',
  'signature',
  'type',
  'is',
  'end',
  'maker',
] as const;
const MARKS = [
  'private',
  'static',
  'constructor',
  'getter',
  'setter',
  'setup',
  'entry',
  'protocol',
  'clause',
  'optional',
  'rest',
  'exported',
  'implied',
  'global',
  'first',
  'table',
] as const;

export type Role = (typeof ROLES)[number];
export type Detail = (typeof PARTS)[number] | (typeof MARKS)[number];

export const isRole = (name: string): name is Role => (ROLES as readonly string[]).includes(name);
export const isDefinition = (role: Role): role is (typeof DEFINITIONS)[number] => role.startsWith('definition.');
export const isKnown = (name: string): boolean =>
  name.startsWith('_') || [ROLES, PARTS, MARKS].some((names: readonly string[]) => names.includes(name));

/** What one pattern found. `role` is the capture that says what it is, and `node` is that capture. */
export interface Match {
  role: Role;
  node: Capture;
  captures: ReadonlyMap<Detail, Capture>;
  /** The outermost matches inside it. */
  inner: Match[];
}
