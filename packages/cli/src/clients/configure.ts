import fs from 'node:fs';
import path from 'node:path';
import { CrgError } from '@crg/core';
import { messageOf, replaceFile } from '@crg/review';
import type { Client, Launch } from './clients.js';
import { editJson, editToml } from './config-text.js';

const SERVER_NAME = 'crg';
const BOM = '\uFEFF';

/** The path with every link followed, as far as it exists. */
function realPath(file: string): string {
  return fs.existsSync(file) ? fs.realpathSync(file) : path.join(realPath(path.dirname(file)), path.basename(file));
}

const isInside = (folder: string, file: string): boolean => file.startsWith(folder + path.sep);

/** Adds crg to one client's config or removes it, and says what was done. */
export function configureClient(
  client: Client,
  root: string,
  { remove, dryRun }: { remove: boolean; dryRun: boolean },
): string[] {
  const file = client.file(root);
  const target = realPath(file);
  if (!client.isPerUser && !isInside(root, target)) {
    throw new CrgError(`${file} is a link out of the repository, and was left alone.`);
  }
  // The name crg on the npm registry is someone else's, so the entry names this very copy.
  const launch: Launch = [
    process.execPath,
    fs.realpathSync(process.argv[1]),
    'serve',
    ...['--detail-level', 'compact'],
    // One entry serves all of a user's projects, so it names none.
    ...(client.isPerUser ? [] : ['--repo', root]),
  ];
  const fields = remove ? undefined : client.entry(launch);
  let before: string;
  let after: string;
  try {
    before = fs.existsSync(target)
      ? new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(fs.readFileSync(target))
      : '';
    const mark = before.startsWith(BOM) ? BOM : '';
    after =
      mark + (file.endsWith('.toml') ? editToml : editJson)(before.slice(mark.length), client.key, SERVER_NAME, fields);
  } catch (error) {
    throw new CrgError(`${file} was left alone, since it cannot be edited safely: ${messageOf(error).split('\n')[0]}.`);
  }
  if (after === before) return [`${client.title}: ${file} ${remove ? 'has no entry for crg' : 'is already set up'}.`];
  if (dryRun)
    return [
      `${client.title}: would ${remove ? 'remove crg from' : 'add to'} ${file}`,
      ...(fields ? [`  ${JSON.stringify(fields)}`] : []),
    ];
  replaceFile(target, after);
  return [`${client.title}: ${remove ? 'removed crg from' : 'added crg to'} ${file}. Restart it to see the change.`];
}
