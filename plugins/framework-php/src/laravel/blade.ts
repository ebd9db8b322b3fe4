import { CHANNELS, UNKNOWN, type Channel, type FileReader, type Value, type Wires } from '@crg/core';
import { classNamed, methodsOf } from './common.js';

/** A view that is used if it is there, or that a package may bring. */
const POSSIBLE_VIEW: Channel = { ...CHANNELS.template, isRequired: false };

const COMMENT = /\{\{--[^]*?(?:--\}\}|$)|@verbatim[^]*?(?:@endverbatim|$)/g;
const DIRECTIVE = /(?<![@\w])@(extends|include|each|component|livewire)(If|When|Unless|First)?\s*\((?=(.{0,300}))/g;
const NAME = /(["'])(.*?)\1(\s*\.)?/g;
const INJECT = /@inject\(\s*["']\w+["']\s*,\s*["']([\w\\]+)/g;
const TAG = /<(x-|livewire:)([\w.-]+)(?![\w.:-])/g;
const LINK = /\b(href|action)=(["'])(\/(?!\/).*?)\2/g;
const ECHO = /\{\{.*?\}\}|\{\$.*?\}|\$\w+/g;

/** The name that a view has below its folder, or a component's class below its own. */
const nameOf = (path: string): string => path.replace(/(\.blade)?\.php$/, '').replaceAll('/', '.');

export function render(names: Value, w: Wires): void {
  for (const name of names.items.flatMap(({ patterns }) => patterns))
    w.use(names.kind === 'list' ? POSSIBLE_VIEW : CHANNELS.template, name.replaceAll('/', '.'));
}

/** A tag in a view runs such a class. */
export const provideComponent =
  (folder: RegExp, prefix: string) =>
  (type: Value, w: Wires): void => {
    const code = [type, ...methodsOf(type)];
    const name = nameOf(w.file.replace(folder, ''))
      .replace(/([a-z\d])([A-Z])/g, '$1-$2')
      .toLowerCase();
    w.provide(CHANNELS.template, `${prefix}.${name}`, code);
    for (const definition of code) w.entry(definition);
  };

function readDirective(word: string, variant: string | undefined, rest: string, w: Wires): void {
  // A condition comes first, and may hold texts and commas of its own.
  const isConditional = variant === 'When' || variant === 'Unless';
  const args = isConditional ? rest.replace(/\([^()]*\)|\[[^[\]]*\]/g, '').replace(/^[^,]*,/, '') : rest;
  if (!/^[\s[]*["']/.test(args)) return;
  const names = [...(variant === 'First' ? args.split(']')[0] : args).matchAll(NAME)];
  for (const [, , name, goesOn] of variant === 'First' ? names : names.slice(0, 1)) {
    const key =
      (word === 'livewire' ? 'livewire.' : '') +
      name.replace(ECHO, UNKNOWN).replaceAll('/', '.') +
      (goesOn ? UNKNOWN : '');
    w.use(variant === 'If' || variant === 'First' ? POSSIBLE_VIEW : CHANNELS.template, key);
  }
}

export const blade: FileReader = {
  matches: (path) => path.endsWith('.blade.php'),
  wire(source, w) {
    const name = nameOf(w.file.replace(/^(.*?\/)??views\//, ''));
    w.provide(CHANNELS.template, name);
    // A component may be a folder with a view of the same name, or an index.
    const folder = /^(components\.(?:.*\.)?([^.]+))\.(?:index|\2)$/.exec(name)?.[1];
    if (folder) w.provide(CHANNELS.template, folder);
    const text = source.replace(COMMENT, ({ length }) => ' '.repeat(length));
    const each = (pattern: RegExp, read: (match: RegExpExecArray) => void): void => {
      for (const match of text.matchAll(pattern)) {
        w.atOffset(match.index);
        read(match);
      }
    };
    each(DIRECTIVE, ([, word, variant, rest]) => readDirective(word, variant, rest, w));
    each(INJECT, ([, service]) => w.edge('REFERENCES', classNamed(service, w)));
    each(TAG, ([, kind, tag]) => w.use(CHANNELS.template, `${kind === 'x-' ? 'components' : 'livewire'}.${tag}`));
    each(LINK, ([, attribute, , written]) => {
      const url = written.replace(ECHO, UNKNOWN);
      w.request({ method: attribute === 'href' ? 'GET' : 'ANY', url, isLink: true });
    });
  },
};
