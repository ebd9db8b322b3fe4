import fs from 'node:fs';
import path from 'node:path';
import { CrgError, PLUGIN_API_VERSION } from '@crg/core';
import { INSTALLATION } from '../installation.js';

const NAME = /^[a-z0-9][a-z0-9_-]*$/;
const SAMPLE_GRAMMAR = 'tree-sitter-lua.wasm';

/** Writes a working plugin, with its test, into a new folder. */
export function scaffoldPlugin(folder: string, kind: 'risk-factor' | 'language' | 'framework'): void {
  const name = path.basename(path.resolve(folder));
  if (!NAME.test(name))
    throw new CrgError(`"${name}" cannot name a plugin: use lower-case letters, digits, - and _.`, 'usage');
  if (fs.existsSync(folder) && fs.readdirSync(folder).length > 0)
    throw new CrgError(`${folder} is already there, and was left alone.`);
  const write = (file: string, text: string): void => fs.writeFileSync(path.join(folder, file), text);
  fs.mkdirSync(path.join(folder, 'node_modules'), { recursive: true });

  const template = path.join(INSTALLATION, 'templates', kind);
  for (const file of fs.readdirSync(template)) {
    const text = fs.readFileSync(path.join(template, file), 'utf8');
    write(
      file.replace('.template', ''),
      text.replaceAll('PLUGIN_NAME', name).replace(/apiVersion: \d+/, `apiVersion: ${PLUGIN_API_VERSION}`),
    );
  }
  const manifest = {
    name,
    version: '0.1.0',
    type: 'module',
    main: 'index.js',
    scripts: { test: 'node --test' },
    keywords: ['crg-plugin'],
    oclif: {},
  };
  write('package.json', `${JSON.stringify(manifest, null, 2)}\n`);
  write('.gitignore', 'node_modules\n');
  if (kind === 'language')
    fs.copyFileSync(path.join(INSTALLATION, 'grammars', SAMPLE_GRAMMAR), path.join(folder, 'grammar.wasm'));
  // Only the test imports crg, and it gets this very copy.
  fs.symlinkSync(INSTALLATION, path.join(folder, 'node_modules', 'crg'), 'junction');
}
