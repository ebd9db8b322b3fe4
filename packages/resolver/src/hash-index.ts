/** Continues a 32-bit hash. */
export function mix(hash: number, value: number): number {
  const mixed = Math.imul(hash ^ value, 0x5bd1e995);
  return mixed ^ (mixed >>> 15);
}

export function mixText(start: number, text: string): number {
  let hash = Math.imul(start ^ 0x2f, 0x01000193);
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return hash ^ (hash >>> 13);
}

/**
 * Finds the items of a list by their hashes, where spelling a key for a Map would cost more than the rest of the work.
 * Call `first`, then `next` until one gives the item. At -1 it is not in the list, and `add` may follow.
 */
export class HashIndex {
  /** Pairs of a hash and one more than a position. */
  private cells = new Int32Array(256);
  private size = 0;
  private cursor = 0;

  first(hash: number): number {
    this.cursor = (hash << 1) - 2;
    return this.next(hash);
  }

  next(hash: number): number {
    const { cells } = this;
    const mask = cells.length - 1;
    let at = (this.cursor + 2) & mask;
    while (cells[at + 1] !== 0 && cells[at] !== hash) at = (at + 2) & mask;
    this.cursor = at;
    return cells[at + 1] - 1;
  }

  /** Notes that the list's next item has this hash. */
  add(hash: number): void {
    this.cells[this.cursor] = hash;
    this.cells[this.cursor + 1] = ++this.size;
    if (this.size * 4 > this.cells.length) this.grow();
  }

  private grow(): void {
    const old = this.cells;
    const cells = (this.cells = new Int32Array(old.length * 4));
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let at = (old[from] << 1) & (cells.length - 1);
      while (cells[at + 1] !== 0) at = (at + 2) & (cells.length - 1);
      cells[at] = old[from];
      cells[at + 1] = old[from + 1];
    }
  }
}
