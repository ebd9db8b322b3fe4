import type { Framework, LockedPackage } from '@crg/core';
import { lockfile, manifest, type Declared, type Ecosystem } from './manifest.js';

const RAILS =
  'ActionCable ActionController ActionDispatch ActionMailer ActionView ActiveJob ActiveModel ActiveRecord ActiveStorage ActiveSupport';

/** Code names a gem by requiring it, or by its module, since Bundler has required it already. */
const BUNDLER: Ecosystem = {
  family: 'ruby',
  importsOf(name) {
    const short = name.replace(/^ruby-|[-_](ruby|rails|rb)$/g, '');
    const modules = [
      short.replace(/[-_]/g, ''),
      short.replaceAll('_', '').replaceAll('-', '.'),
      ...(name === 'rails' ? RAILS.split(' ') : []),
    ];
    return [...new Set([`${name}/`, `${name.replaceAll('-', '/')}/`, ...modules.map((module) => `${module}.`)])];
  },
};

const DECLARATION = /^\s*(gem|\w+\.add_\w*dependency)[\s(]+(?:["']|%q<)([\w.-]+)["'>](.*)/;
const isForDevelopment = (text: string): boolean =>
  /development|\btest\b/.test(text) && !/production|staging/.test(text);

/** A Gemfile or gemspec is read line by line, and never run. */
function gemfile(text: string): Declared[] {
  const blocks: string[] = [];
  return text.split('\n').flatMap((written) => {
    const line = written.replace(/\s*#.*/, '');
    const [, verb, name, rest = ''] = DECLARATION.exec(line) ?? [];
    if (/^\s*end\b/.test(line)) blocks.pop();
    else if (/\bdo(\s*\|.*\|)?$|^\s*(if|unless|case|begin)\b/.test(line))
      blocks.push(/^\s*group\b/.test(line) ? line : '');
    if (!name) return [];
    const version = [...rest.matchAll(/(?:[,[]\s*|(?:git|github|ref|tag|branch)(?::| =>)\s*)["']([^"']+)["']/g)]
      .map(([, part]) => part)
      .join(', ');
    const groups = [verb.replaceAll('_', ' '), /groups?(:| =>).*/.exec(rest)?.[0], ...blocks].join(' ');
    return [{ name, version: version || '*', isDevelopment: isForDevelopment(groups) || undefined }];
  });
}

const gemfileLock = (text: string): LockedPackage[] =>
  [...text.matchAll(/^ {4}([\w.-]+) \((.+)\)((?:\n {6}\S.*)*)/gm)].map(([, name, version, below]) => ({
    name,
    version,
    dependencies: below.match(/(?<=\n {6})[\w.-]+/g) ?? [],
  }));

export const bundler: Framework = {
  id: 'bundler',
  files: [manifest(BUNDLER, /(^|\/)Gemfile$|\.gemspec$/, gemfile)],
  lockfiles: [lockfile(BUNDLER, /(^|\/)Gemfile\.lock$/, gemfileLock)],
};
