import fs from 'node:fs';
import type { Param } from '@crg/review';
import { type CommandSpec, EXIT, say } from '../command.js';
import { listInstalled, readManifest } from './installed.js';

const argument = (description: string): Param => ({
  schema: { type: 'string', description },
  positional: true,
  required: true,
});

function managing(
  description: string,
  key: string,
  about: string,
  step: 'installPlugin' | 'linkPlugin' | 'uninstallPlugin',
  verb: string,
): CommandSpec {
  return {
    description,
    params: { [key]: argument(about) },
    run: async (args) => say(`${verb} ${await (await import('./manage.js'))[step](args[key] as string)}.`),
  };
}

export const PLUGIN_COMMANDS: Record<string, CommandSpec> = {
  plugins: {
    description: 'List the installed plugins.',
    params: { json: { schema: { type: 'boolean', description: 'Print JSON, as in a pipe' } } },
    async run({ json }) {
      const plugins = listInstalled().map(({ name, root, isLinked }) => ({
        name,
        version: (fs.existsSync(root) && readManifest(root).version) || null,
        root,
        linked: isLinked,
      }));
      if (!json && process.stdout.isTTY) {
        const lines = plugins.map(
          ({ name, version, root, linked }) =>
            `${name} ${version ?? '(missing)'}${linked ? `, linked to ${root}` : ''}`,
        );
        return say(...(lines.length > 0 ? lines : ['No plugins are installed.']));
      }
      process.stdout.write(`${JSON.stringify({ plugins })}\n`);
      return EXIT.done;
    },
  },
  'plugins:install': managing(
    'Install or upgrade a plugin.',
    'source',
    'A package name, git URL, tarball or ./folder',
    'installPlugin',
    'Installed',
  ),
  'plugins:link': managing(
    'Use a plugin where it lies, while you work on it.',
    'folder',
    'Its folder',
    'linkPlugin',
    'Linked',
  ),
  'plugins:uninstall': managing(
    'Remove an installed or linked plugin.',
    'name',
    'Its package name',
    'uninstallPlugin',
    'Removed',
  ),
  'plugins:new': {
    description: 'Write a working plugin and its test into a new folder.',
    params: {
      name: argument('The folder, and the name of the plugin'),
      kind: {
        schema: { type: 'string', enum: ['risk-factor', 'language', 'framework'], description: 'What it adds' },
        required: true,
      },
    },
    async run({ name, kind }) {
      (await import('./scaffold.js')).scaffoldPlugin(name as string, kind as 'risk-factor' | 'language' | 'framework');
      const folder = /^[./\\]/.test(name as string) ? name : `./${name}`;
      return say(`Wrote ${folder}. Run "npm test" in it, and install it with "crg plugins install ${folder}".`);
    },
  },
};
