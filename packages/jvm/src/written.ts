/** What the compiler and the test runner read. They are the commonest annotations, and no framework needs them. */
const PLAIN = /^@(Override|Test|Suppress(Warnings)?|Deprecated|Nullable|NonNull|NotNull|Jvm\w+)\b/;

export const mayWire = ({ text }: { text: string }): boolean => !PLAIN.test(text);

/** The type on which a resource is asked for. Its receiver is written as the class that asks, which hides that. */
export function resourceReaderIn(method: string, receiver: { text: string }): string | undefined {
  if (!method.startsWith('getResource')) return undefined;
  if (/[cC]lassLoader(\(\))?$/.test(receiver.text)) return 'ClassLoader';
  return /(\.class|::class\.java|javaClass|getClass\(\))$/.test(receiver.text) ? 'Class' : undefined;
}

/** Whether `before.name` may be a type's full name. */
export const mayBePackage = (
  x: { scope: { localNamed(name: string): unknown } },
  before: string,
  name: string,
): boolean =>
  /^\p{Lu}/u.test(name) && /^(?!this\b)[a-z][a-z\d_.]*$/.test(before) && !x.scope.localNamed(before.split('.')[0]);
