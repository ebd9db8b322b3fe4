import { createHash } from 'node:crypto';
import type { FileId, FileWires, Need, Offer, Store } from '@crg/core';
import { decoding, present } from '../damage.js';
import type { FileRecord, WireNote } from '../file-record.js';

const PARTS = ['offers', 'needs'] as const;
type Part = (typeof PARTS)[number];

export const digestOf = (text: string): string => createHash('sha1').update(text).digest('base64').slice(0, 14);

/** A path without its extension, or a dotted name. */
export const partsOfSpecifier = (specifier: string): string[] =>
  specifier.includes('/') ? specifier.replace(/\.\w+$/, '').split('/') : specifier.split('.');

const keyOf = (part: Part, file: FileId): string => `${part} ${file}`;

/** Stores a file's wires in place of those that `old` tells of, and gives what its record keeps of them. */
export function putWires(
  store: Store,
  file: FileId,
  wires: FileWires | undefined,
  old: WireNote | undefined,
): WireNote | undefined {
  const outside = new Set(
    wires?.needs.flatMap((need) => (need.type === 'import' ? partsOfSpecifier(need.specifier).slice(-1) : [])),
  );
  const note: WireNote = {
    outside: outside.size > 0 ? [...outside] : undefined,
    seeksFiles: wires?.needs.some(({ type }) => type === 'file') || undefined,
    imported: wires?.imported?.length ? wires.imported : undefined,
    fault: wires?.fault,
  };
  for (const part of PARTS) {
    const json = wires?.[part].length ? JSON.stringify(wires[part]) : '';
    note[part] = json ? digestOf(json) : undefined;
    if (note[part] !== old?.[part]) store.setValue(keyOf(part, file), json);
  }
  return Object.values(note).some(Boolean) ? note : undefined;
}

function read<Wire>(store: Store, { id, path, wires }: FileRecord, part: Part): Wire[] {
  if (!wires?.[part]) return [];
  return decoding('wires', () => JSON.parse(present(`the wires of ${path}`, store.value(keyOf(part, id)))));
}

export const offersOf = (store: Store, record: FileRecord): Offer[] => read(store, record, 'offers');
export const needsOf = (store: Store, record: FileRecord): Need[] => read(store, record, 'needs');
