import type { BrokenUse } from '@crg/resolver';

const EXPECTED_ERROR = /\b(?:Type|Attribute|Import|ModuleNotFound|Name|NoMethod|Argument|ArgumentCount)Error\b/;
const EXPECTS = /raises|raise_error|expectException|\bsuppress\b|\btoThrow|\bthrows\b/i;
const HANDLES = /^\s*(?:except|rescue)\b/;
const PROBES = /\b(?:hasattr|respond_to\?|(?:method|property|function|class)_exists|isset)\W|\btypeof\b.*[!=]=/;
/** Tells a checker to pass over just this kind of fault. */
const WAIVES = /#\s*type:\s*ignore\[[^\]]*\b(?:call-(?:arg|overload)|(?:attr|name)-defined)\b/;
/** How many lines may lie between a use and what guards it. */
const GUARD_REACH = 3;

const CLOSES = /^\s*(?:[)\]}]|end\b)/;
const depthOf = (line: string): number => (line.trim() ? line.search(/\S/) : Infinity);

/** The heading of the block that holds a line, however many lines it takes, and the line that closes the block. */
function frameOf(lines: readonly string[], at: number): string {
  const isOuter = (line: string): boolean => depthOf(line) < depthOf(lines[at]);
  const above = lines.slice(0, at);
  const last = above.findLastIndex(isOuter);
  if (last < 0) return '';
  const first = above.findLastIndex(
    (line, index) => index <= last && depthOf(line) <= depthOf(lines[last]) && !CLOSES.test(line),
  );
  const next = lines.find((line, index) => index > at && isOuter(line)) ?? '';
  return [...lines.slice(first, last + 1), CLOSES.test(next) ? next : ''].join('\n');
}

const expectsError = (text: string): boolean => EXPECTS.test(text) && EXPECTED_ERROR.test(text);

/** Whether the code around a use expects it to fail, or first asks whether its target is there. */
export function isGuarded(
  { file_path, line, target }: BrokenUse,
  textOf: (path: string) => string | undefined,
): boolean {
  const lines = textOf(file_path)?.split('\n') ?? [];
  const name = target.match(/\w+/g)?.at(-1) ?? '';
  const from = Math.max(0, line - 1 - GUARD_REACH);
  return (
    /@ts-(?:expect-error|ignore)/.test(lines[line - 2] ?? '') ||
    WAIVES.test(lines[line - 1] ?? '') ||
    lines.slice(from, line).some((one) => PROBES.test(one) && one.split(/\W+/).includes(name)) ||
    lines.slice(Math.max(0, line - 2), line).some(expectsError) ||
    (line <= lines.length && expectsError(frameOf(lines, line - 1))) ||
    lines.slice(line, line + GUARD_REACH).some((one) => HANDLES.test(one) && EXPECTED_ERROR.test(one))
  );
}
