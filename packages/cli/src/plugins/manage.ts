import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { CrgError } from '@crg/core';
import { openRepository } from '@crg/preset';
import { messageOf } from '@crg/review';
import { commands } from '@oclif/plugin-plugins';
import { inPluginsFolder, loadOclifConfig } from '../oclif.js';
import { type InstalledPlugin, listInstalled, modulesOf, pluginsFolder, readManifest } from './installed.js';

const ARCHIVE_SCHEME = 'file:';

async function oclif(command: 'install' | 'link' | 'uninstall', ...args: string[]): Promise<void> {
  const config = await loadOclifConfig({ userPlugins: false });
  // A command that was built on another version of oclif reads the environment again.
  await inPluginsFolder<unknown>(() => commands[`plugins:${command}`].run(args, config));
}

/**
 * Whatever the source, an archive of it is kept and installed. npm would only link a folder, and would fail every later
 * install once a tarball that it was given has been deleted.
 */
function archive(source: string): { name: string; url: string } {
  const folder = path.join(pluginsFolder(), 'archives');
  fs.mkdirSync(folder, { recursive: true });
  const isPath = /^(\.{1,2}([\\/]|$)|[\\/])/.test(source) || (source.endsWith('.tgz') && fs.existsSync(source));
  if (isPath && !fs.existsSync(source)) throw new CrgError(`There is no file or folder ${source}.`, 'usage');
  const installer = createRequire(import.meta.url).resolve('@oclif/plugin-plugins');
  const npm = path.join(createRequire(installer).resolve('npm/package.json'), '../bin/npm-cli.js');
  const args = [npm, 'pack', '--json', '--foreground-scripts=false', '--', isPath ? path.resolve(source) : source];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, {
    cwd: folder,
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  if (status !== 0) {
    const cause = stderr
      .split('\n')
      .filter((line) => /^npm error (?!code |A complete log)\S/.test(line))
      .slice(0, 2)
      .join(' ');
    throw new CrgError(`${source} could not be fetched: ${cause.replaceAll('npm error ', '') || 'npm failed.'}`);
  }
  const [{ name, filename }] = JSON.parse(stdout) as { name: string; filename: string }[];
  const kept = path.join(folder, `${randomUUID()}-${filename}`);
  fs.renameSync(path.join(folder, filename), kept);
  return { name, url: ARCHIVE_SCHEME + kept };
}

const discard = (url: string | undefined): void =>
  void (url?.startsWith(ARCHIVE_SCHEME) && fs.rmSync(url.slice(ARCHIVE_SCHEME.length), { force: true }));
const installedAs = (name: string): InstalledPlugin | undefined =>
  listInstalled().find((plugin) => plugin.name === name);

/** Throws what would make every later command fail. */
async function checkLoads(plugin: Pick<InstalledPlugin, 'name' | 'root'>): Promise<void> {
  await (await openRepository(plugin.root, { plugins: modulesOf(plugin) })).close();
}

async function restore(name: string, previous: InstalledPlugin | undefined): Promise<void> {
  if (installedAs(name)) await oclif('uninstall', name);
  if (previous?.isLinked) await oclif('link', previous.root, '--no-install');
  else if (previous?.url) await oclif('install', previous.url, '--silent');
}

/** A plugin that does not load is not kept, and the version that it was to replace comes back. */
export async function installPlugin(source: string): Promise<string> {
  const { name, url } = archive(source);
  const previous = installedAs(name);
  try {
    if (previous) await oclif('uninstall', name);
    await oclif('install', url, '--silent');
    await checkLoads(installedAs(name)!);
  } catch (error) {
    await restore(name, previous);
    discard(url);
    const cause = messageOf(error).replace(/^plugin is invalid/, 'its package.json needs the key "oclif": {}');
    throw new CrgError(`${name} was not installed: ${cause}`);
  }
  discard(previous?.url);
  return name;
}

export async function linkPlugin(folder: string): Promise<string> {
  const root = path.resolve(folder);
  const { name, oclif: oclifKey } = readManifest(root);
  if (!name || !oclifKey)
    throw new CrgError(`${path.join(folder, 'package.json')} needs a name and the key "oclif": {}.`);
  await checkLoads({ name, root });
  if (installedAs(name)) await uninstallPlugin(name);
  await oclif('link', root, '--no-install');
  return name;
}

export async function uninstallPlugin(nameOrFolder: string): Promise<string> {
  const installed = listInstalled();
  const plugin = installed.find(({ name, root }) => name === nameOrFolder || root === path.resolve(nameOrFolder));
  if (!plugin) {
    throw new CrgError(
      `No plugin "${nameOrFolder}" is installed. Installed: ${installed.map(({ name }) => name).join(', ') || 'none'}.`,
      'usage',
    );
  }
  await oclif('uninstall', plugin.name);
  discard(plugin.url);
  return plugin.name;
}
