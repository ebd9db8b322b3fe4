/** The store answered, but with something that crg never wrote. */
export class DamagedIndex extends Error {
  override readonly name = 'DamagedIndex';
}

export function decoding<T>(what: string, decode: () => T): T {
  try {
    return decode();
  } catch (cause) {
    throw cause instanceof SyntaxError ? new DamagedIndex(`The index has unreadable ${what}.`, { cause }) : cause;
  }
}

export function present<T>(what: string, value: T | undefined): T {
  if (value === undefined) throw new DamagedIndex(`The index lacks ${what}.`);
  return value;
}
