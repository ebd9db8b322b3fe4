import { createHash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { CrgError } from '@crg/core';
import { messageOf } from '@crg/review';

export interface InstalledPlugin {
  name: string;
  root: string;
  isLinked: boolean;
  /** The archive that it was installed from. */
  url?: string;
}

export interface Manifest {
  name?: string;
  version?: string;
  main?: string;
  exports?: unknown;
  oclif?: {
    commands?: unknown;
    hooks?: unknown;
    plugins?: { name: string; type: string; root?: string; url?: string }[];
  };
}

/** Where oclif keeps a user's plugins. No repository has a say in it. */
export function pluginsFolder(): string {
  const { CRG_PLUGINS_DIR, XDG_DATA_HOME, LOCALAPPDATA } = process.env;
  const base =
    XDG_DATA_HOME || (process.platform === 'win32' && LOCALAPPDATA) || path.join(os.homedir(), '.local', 'share');
  return path.resolve(CRG_PLUGINS_DIR || path.join(base, 'crg'));
}

export function readManifest(folder: string): Manifest {
  const file = path.join(folder, 'package.json');
  try {
    return JSON.parse(new TextDecoder().decode(fs.readFileSync(file))) as Manifest;
  } catch (error) {
    throw new CrgError(`${file} cannot be read: ${messageOf(error)}`);
  }
}

/** Reads oclif's own list, without the time that loading oclif takes. */
export function listInstalled(): InstalledPlugin[] {
  const folder = pluginsFolder();
  const entries = fs.existsSync(path.join(folder, 'package.json')) ? (readManifest(folder).oclif?.plugins ?? []) : [];
  return entries
    .map(({ name, type, root, url }) => ({
      name,
      url,
      isLinked: type === 'link',
      root: root ?? path.join(folder, 'node_modules', name),
    }))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}

function entryOf(exports: unknown): string | undefined {
  if (typeof exports !== 'object' || exports === null) return typeof exports === 'string' ? exports : undefined;
  return ['.', 'node', 'import', 'default']
    .map((key) => entryOf((exports as Record<string, unknown>)[key]))
    .find(Boolean);
}

function fileStamps(folder: string): string[] {
  return fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const file = path.join(folder, entry.name);
    if (entry.name.startsWith('.') || entry.name === 'node_modules') return [];
    if (entry.isDirectory()) return fileStamps(file);
    const { size, ctimeMs } = fs.lstatSync(file);
    return [`${file} ${size} ${ctimeMs}`];
  });
}

/** Whether it has commands, hooks or plugins for oclif. One that is gone has none. */
export function extendsOclif({ root }: Pick<InstalledPlugin, 'root'>): boolean {
  const { commands, hooks, plugins } = (fs.existsSync(root) && readManifest(root).oclif) || {};
  return Boolean(commands || hooks || plugins);
}

/**
 * Its main module, unless it only extends oclif and has none.
 * The URL changes with the plugin's files, so an edited language refreshes the index even if its version stays.
 */
export function modulesOf({ name, root }: Pick<InstalledPlugin, 'name' | 'root'>): URL[] {
  if (!fs.existsSync(root))
    throw new CrgError(`The plugin "${name}" is no longer at ${root}: run "crg plugins uninstall ${name}".`);
  const { exports, main } = readManifest(root);
  const url = pathToFileURL(path.join(root, entryOf(exports) ?? main ?? 'index.js'));
  if (!fs.existsSync(url) && extendsOclif({ root })) return [];
  url.search = createHash('sha1').update(fileStamps(root).join('\n')).digest('hex').slice(0, 12);
  return [url];
}

/** The plugins that every command and the server add to the built-in ones. */
export const installedPlugins = (): URL[] => listInstalled().flatMap(modulesOf);
