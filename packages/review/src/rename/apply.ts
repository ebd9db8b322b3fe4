import fs from 'node:fs';
import path from 'node:path';
import { CrgError } from '@crg/core';
import { decodeText } from '@crg/indexer';
import { replaceFile } from '../files/replace-file.js';
import { messageOf } from '../repository/inquiry.js';
import { replaced } from './occurrences.js';
import type { FileEdit, Plan } from './plan.js';

/** One character for each byte, so that line ends, marks and any other encoding pass through untouched. */
const bytewise = (text: string): string => Buffer.from(text).toString('latin1');

function prepare(root: string, word: string, edit: FileEdit) {
  const [from, to] = [edit.path, edit.newPath].map((file) => path.join(root, file));
  if (fs.realpathSync.native(from) !== from) throw new Error(`${edit.path} is reached through a link`);
  fs.accessSync(from, fs.constants.W_OK);
  const before = fs.readFileSync(from);
  if (decodeText(before) !== edit.text) throw new Error(`${edit.path} has changed since the plan`);
  if (from.toLowerCase() !== to.toLowerCase() && fs.existsSync(to)) throw new Error(`${edit.newPath} is there already`);
  const replacements = new Map([...edit.replacements].map(([ordinal, text]) => [ordinal, bytewise(text)]));
  return {
    from,
    to,
    before,
    after: Buffer.from(replaced(before.toString('latin1'), bytewise(word), replacements), 'latin1'),
  };
}

/** Writes all of a plan's files, or leaves them all as they were. It does not yield, so no signal comes between. */
export function applyPlan(root: string, { word, files }: Plan): void {
  const undo: (() => void)[] = [];
  const wait = (): void => undefined;
  const signals = ['SIGINT', 'SIGTERM'];
  for (const signal of signals) process.on(signal, wait);
  try {
    for (const { from, to, before, after } of files.map((file) => prepare(root, word, file))) {
      replaceFile(from, after);
      undo.unshift(() => replaceFile(from, before));
      fs.renameSync(from, to);
      undo.unshift(() => fs.renameSync(to, from));
    }
  } catch (error) {
    for (const step of undo) step();
    throw new CrgError(`Nothing was renamed: ${messageOf(error)}.`);
  } finally {
    for (const signal of signals) process.off(signal, wait);
  }
}
