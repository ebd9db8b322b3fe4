/**
 * Every operator, and the common forms. V8 compiles a function anew at each branch that runs for the first time, and
 * the scanner
 * is so large that this is a twentieth of a big build. Parsing this first shows it most of the branches at once.
 */
export const PRIMER = `import a, { type b as c } from './a'; import * as __d from "d"; export * from 'e'; export { a as default };
// é
/** Doc. */ @a() export abstract class A<in out T extends object = {}> extends B<Array<Set<T>>> implements C {
  static readonly #a?: T[] = []; private b!: -1 | 'b' | null; [key: string]: unknown; static { this.c = super.c; }
  constructor(public d = 0x1f, ...e: readonly [f?: 1n, ...g: void[]]) { super(); }
  get h(): this { return this.#a; } set h(_) {} async *[Symbol.iterator]<U>(this: U): asserts this is T { yield* await a; yield; }
}
declare namespace N { enum E { A = 1.5e3, B = .5 } interface I<T> extends J { <U>(a: U): T; new (): T; m?(): a is T;
  readonly p: typeof a.b } }
type M<T> = { readonly [K in keyof T as \`a\${K}b\${K}\`]-?: T[K] extends infer U & (() => new () => U)
  ? (U) : import('a').B<<V>() => V> };
export function f<const T>(a: T): T; export function f({ a, b: [c = \`d\`], ...e }: any, g?: boolean) {
  a = a == b != c === a !== b < c <= a > b >= c << a >> b >>> c + a - b * c ** a / b % c & a | b ^ ~c && !a || (b ?? c) ? a++ : --b;
  a += b; a -= b; a *= b; a **= b; a /= b; a %= b; a &= b; a |= b; a ^= b; a <<= b; a >>= b; a >>>= b; a &&= b; a ||= b; a ??= b;
  for (let i = 0; i in a; i--) continue; for await (const [x] of a) break; for (var y in a) ;
  while (a instanceof A) do delete a.b; while (0);
  switch (typeof a) { case '\\n': throw new Error(\`a\${b}c\${a}\\t\`); default:
  try { void a?.b?.[0]?.(...c)!; } catch (error) {} finally {} }
  if (a) return <T>a as const satisfies T;
  else a<T>(async (b: T): Promise<T> => ({ a, ...b, [c]: /a[/]\\d/g, get d() {}, e() {} }), async b => b);
  return [function* () {}, class {}, new A, (b) => { a\`b\`; }, true, false, undefined, , import.meta];
}
`;
