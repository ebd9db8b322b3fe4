import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { compareText, CrgError, isRecord } from '@crg/core';
import { replaceFile } from '../files/replace-file.js';
import { messageOf } from '../repository/inquiry.js';
import { findRoot } from '../repository/repository.js';

/** A repository that the user has registered, or named. */
export interface Checkout {
  alias: string;
  path: string;
}

interface Registry {
  version: number;
  repos: Checkout[];
}

const VERSION = 1;
const ALIAS = /^[\p{L}\p{N}_][\p{L}\p{N}_.-]*$/u;
const LOCK_WAIT = { tries: 100, milliseconds: 50 };

function registryFile(): string {
  const { CRG_HOME, XDG_CONFIG_HOME } = process.env;
  return path.resolve(
    CRG_HOME || path.join(XDG_CONFIG_HOME || path.join(os.homedir(), '.config'), 'crg'),
    'repos.json',
  );
}

const isCheckout = (value: unknown): boolean =>
  isRecord(value) && typeof value.alias === 'string' && typeof value.path === 'string' && path.isAbsolute(value.path);

function read(file: string): Registry {
  if (!fs.existsSync(file)) return { version: VERSION, repos: [] };
  try {
    const registry = JSON.parse(new TextDecoder().decode(fs.readFileSync(file))) as Registry;
    if (registry.version !== VERSION)
      throw new Error(`it has version ${JSON.stringify(registry.version)}, and this crg reads ${VERSION}`);
    if (!Array.isArray(registry.repos) || !registry.repos.every(isCheckout))
      throw new Error('each of its repos needs an alias and an absolute path');
    return registry;
  } catch (error) {
    throw new CrgError(`The registry ${file} cannot be read, and was left alone: ${messageOf(error)}.`);
  }
}

/** Under a lock, so that two commands at once lose no entry. Keys that crg does not know stay. */
async function edit(change: (repos: Checkout[]) => Checkout[]): Promise<void> {
  const file = registryFile();
  const lock = `${file}.lock`;
  fs.mkdirSync(path.dirname(file), { recursive: true });
  for (let tries = 0; fs.mkdirSync(lock, { recursive: true }) === undefined; tries++) {
    if (tries === LOCK_WAIT.tries)
      throw new CrgError(`The registry is locked. If no other crg is running, delete ${lock}.`);
    await sleep(LOCK_WAIT.milliseconds);
  }
  try {
    const registry = read(file);
    const repos = change(registry.repos).sort((a, b) => compareText(a.alias, b.alias));
    replaceFile(
      fs.existsSync(file) ? fs.realpathSync(file) : file,
      `${JSON.stringify({ ...registry, repos }, null, 2)}\n`,
    );
  } finally {
    fs.rmdirSync(lock);
  }
}

export const registered = (): Checkout[] =>
  read(registryFile()).repos.map(({ alias, path: root }) => ({ alias, path: root }));

/** Registering a repository again changes its alias, if one is given. */
export async function register(folder: string, wanted?: string): Promise<Checkout> {
  const root = findRoot(path.resolve(folder));
  let added!: Checkout;
  await edit((repos) => {
    const known = repos.find((one) => one.path === root);
    const alias = wanted ?? known?.alias ?? path.basename(root).replace(/^[.-]|[^\p{L}\p{N}_.-]/gu, '_');
    if (!ALIAS.test(alias))
      throw new CrgError('An alias holds only letters, digits, dots, hyphens and underscores.', 'usage');
    const holder = repos.find((one) => one.alias === alias && one !== known);
    if (holder)
      throw new CrgError(`The alias ${alias} stands for ${holder.path}. Choose another with --alias.`, 'usage');
    added = { ...known, alias, path: root };
    return [...repos.filter((one) => one !== known), added];
  });
  return added;
}

/** Its folder may be gone. */
export async function unregister(name: string): Promise<Checkout> {
  const root = fs.existsSync(name) ? findRoot(path.resolve(name)) : path.resolve(name);
  let removed: Checkout | undefined;
  await edit((repos) => {
    removed = repos.find(({ alias }) => alias === name) ?? repos.find((one) => one.path === root);
    if (!removed) throw new CrgError(`${name} is not registered. See crg repos.`, 'usage');
    return repos.filter((one) => one !== removed);
  });
  return removed!;
}

/** What an alias means, or else a folder relative to `from`. */
export const folderNamed = (name: string, from: string): string =>
  registered().find(({ alias }) => alias === name)?.path ?? path.resolve(from, name);

/** One that is not registered goes by its folder's name. */
export function checkoutNamed(name: string, from: string): Checkout {
  const root = findRoot(folderNamed(name, from));
  return registered().find((one) => one.path === root) ?? { alias: path.basename(root), path: root };
}
