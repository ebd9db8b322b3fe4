/*
 * Numbers of variable length, and values made of them. A value's low two bits are one of these tags. Strings and
 * whatever else is
 * neither a small number nor a list stand once in a list of constants.
 */
const INTEGER = 0;
const CONSTANT = 1;
const ARRAY = 2;
const ABSENT = 3;
const MAX_INTEGER = 2 ** 28;

export class ByteWriter {
  bytes = new Uint8Array(1 << 16);
  length = 0;
  constants: unknown[] = [];
  private readonly numbers = new Map<unknown, number>();

  /** Starts again, in the same memory. */
  clear(): void {
    this.length = 0;
    this.constants = [];
    this.numbers.clear();
  }

  value(value: unknown): void {
    if (value === undefined) this.number(ABSENT);
    else if (typeof value === 'number' && value >>> 0 === value && value < MAX_INTEGER)
      this.number((value << 2) | INTEGER);
    else if (Array.isArray(value)) {
      this.number((value.length << 2) | ARRAY);
      for (let at = 0; at < value.length; at++) this.value(value[at]);
    } else {
      let number = this.numbers.get(value);
      if (number === undefined) this.numbers.set(value, (number = this.constants.push(value) - 1));
      this.number((number << 2) | CONSTANT);
    }
  }

  /** For a string that is unlikely to come again. */
  rare(text: string): void {
    this.number(((this.constants.push(text) - 1) << 2) | CONSTANT);
  }

  /** A count, and that many items. */
  list<Item>(items: readonly Item[], write: (writer: ByteWriter, item: Item) => unknown): void {
    this.value(items.length);
    for (let at = 0; at < items.length; at++) write(this, items[at]);
  }

  /** Values that take one byte together if all are absent. */
  group<Item>(item: Item, write: (writer: ByteWriter, item: Item) => unknown): void {
    const start = this.length;
    this.value(0);
    write(this, item);
    for (let at = start + 1; at < this.length; at++) if (this.bytes[at] !== ABSENT) return;
    this.length = start;
    this.value(undefined);
  }

  private number(number: number): void {
    if (this.length + 5 > this.bytes.length) {
      const grown = new Uint8Array(this.bytes.length * 4);
      grown.set(this.bytes);
      this.bytes = grown;
    }
    const { bytes } = this;
    let rest = number;
    for (; rest > 127; rest >>>= 7) bytes[this.length++] = (rest & 127) | 128;
    bytes[this.length++] = rest;
  }
}

export class ByteReader {
  constructor(
    private readonly bytes: Uint8Array,
    private readonly constants: unknown[],
    public at: number,
  ) {}

  value<Value>(): Value {
    const { bytes } = this;
    let byte = bytes[this.at++];
    let token = byte & 127;
    for (let shift = 7; byte > 127; shift += 7) token |= ((byte = bytes[this.at++]) & 127) << shift;
    const payload = token >> 2;
    switch (token & 3) {
      case INTEGER:
        return payload as Value;
      case CONSTANT:
        return this.constants[payload] as Value;
      case ARRAY:
        return this.array(payload) as Value;
      default:
        return undefined as Value;
    }
  }

  private array(length: number): unknown[] {
    const array = new Array<unknown>(length);
    for (let at = 0; at < length; at++) array[at] = this.value();
    return array;
  }

  /** The reader of a group's values, unless all are absent. */
  group(): ByteReader | undefined {
    return this.value() === undefined ? undefined : this;
  }

  /** A count, and that many items. */
  list<Item>(read: (reader: ByteReader) => Item): Item[] {
    const items = new Array<Item>(this.value<number>());
    for (let at = 0; at < items.length; at++) items[at] = read(this);
    return items;
  }
}
