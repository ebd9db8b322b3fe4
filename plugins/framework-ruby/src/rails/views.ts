import { posix } from 'node:path';
import { CHANNELS, pathOfRoute, UNKNOWN, type Channel, type FileReader, type Value, type Wires } from '@crg/core';
import { pluralize, singularize } from 'inflection';
import { constantIn, methodsOf, optionsOf } from '../common.js';

/** A view that is used if it is there. */
export const USUAL_VIEW: Channel = { ...CHANNELS.template, isRequired: false };
export const HELPER: Channel = { name: 'rails helper', kind: 'REFERENCES' };

export const RENDERER_FILE = /(?:^|\/)app\/(?:controllers|mailers|models)\/(.+_controller|.*mailer)\.rb$/;
export const HELPER_FILE = /(?:^|\/)app\/helpers\/(.+)\.rb$/;
const VIEW_FILE = /(?:^|\/)app\/views\/([^.]+)\..*\b(?:erb|haml|slim|jbuilder|builder|ruby|rsb)$/;

const ERB_TAG = /<%(?![%#])([^]*?)(?:%>|$)/g;
const RENDER =
  /\b(?:render(?:_to_string)?|partial!)[\s(]+(?:(["'])(.+?)\1|@?(\w+)\b(?![:.(]))|\b(partial|template|layout)(?::|\s*=>)\s*(["'])(.+?)\5/g;
const COMPUTED_PARTIAL = /\brender[\s(]+:?partial(?::|\s*=>)\s*[@a-z]/;
const BARE_NAME = /(?<![\w.:@$])[a-z_]\w*[?!]?(?![\w:])/g;
/** A form's field reads the attribute that it names. */
const METHOD = /(?<=\.|&:|\.\w{1,24}[ (]:)[a-z_]\w*[?!]?/g;
const CLASS_CALL = /(?<![\w:])((?:[A-Z]\w*::)*[A-Z]\w*)(?:\.(\w+[?!]?))?/g;
const STRING = /'[^'\n]*'|"(?:[^"#\n]|#(?!\{)|#\{[^}\n]{0,400}\})*"/g;
const TEXT_OR_CODE = /#\{([^}]*)\}|[^]/g;
const LINK = /\b(href|action)=(["'])(\/(?!\/).*?)\2/g;

/** The folder of the views that a controller, a mailer or a view means by a short name. */
const folderOf = (file: string): string | undefined =>
  RENDERER_FILE.exec(file)?.[1].replace(/_controller$/, '') ??
  (VIEW_FILE.test(file) ? posix.dirname(VIEW_FILE.exec(file)![1]) : undefined);

function render(written: string, isPartial: boolean, w: Wires): void {
  const name = written.replace(/^\/|\.[\w.]+$/g, '');
  const view = isPartial ? name.replace(/[^/]*$/, '_$&') : name;
  if (name.includes('/')) return w.use(CHANNELS.template, view);
  // A short name is looked for in the folders of the controller and of its bases.
  for (const folder of [folderOf(w.file) ?? UNKNOWN, 'application']) w.use(USUAL_VIEW, `${folder}/${view}`);
}

export function readRender(call: Value, w: Wires): void {
  const options = optionsOf(call);
  const each = (value: Value | undefined, isPartial: boolean): void => {
    if (value?.kind === 'text') for (const name of value.patterns) render(name, isPartial, w);
  };
  each(call.arg(0), HELPER_FILE.test(w.file));
  each(options.get('action') ?? options.get('template') ?? options.get('template_name'), false);
  each(options.get('partial'), true);
  if (options.has('layout')) w.use(USUAL_VIEW, `layouts/${options.get('layout')!.pattern.replace(/^layouts\//, '')}`);
}

/** Each action of a controller or mailer renders the view that has its name. */
export function readRenderer(module: Value, w: Wires): void {
  const type = constantIn(module, RENDERER_FILE.exec(w.file)![1]);
  if (!type) return;
  w.manages(type);
  for (const method of methodsOf(type))
    if (method.file === w.file) w.use(USUAL_VIEW, `${folderOf(w.file)}/${method.name}`, method);
}

export function provideHelpers(helpers: Value | undefined, w: Wires): void {
  for (const method of helpers ? methodsOf(helpers) : []) w.provide(HELPER, method.name, method);
}

/** What has a constructor is a presenter or the like, which no view takes in. */
export function readHelpers(module: Value, w: Wires): void {
  const helpers = constantIn(module, HELPER_FILE.exec(w.file)![1]);
  if (!helpers?.members.some(({ modifiers }) => modifiers.includes('constructor'))) provideHelpers(helpers, w);
}

/** Blanks the strings, but for the code that is interpolated in them. */
const withoutTexts = (code: string): string =>
  code.replace(STRING, (text) =>
    text.replace(TEXT_OR_CODE, (part, inner?: string) =>
      inner && text[0] === '"' ? `  ${withoutTexts(inner)} ` : ' '.repeat(part.length),
    ),
  );

function readCode(code: string, start: number, w: Wires): void {
  for (const { index, 2: first, 3: object, 4: option, 6: named } of code.matchAll(RENDER)) {
    w.atOffset(start + index);
    if (!object) render((first ?? named).replace(/#\{.*?\}/g, UNKNOWN), option !== 'template', w);
    else w.use(USUAL_VIEW, `${pluralize(object)}/_${singularize(object)}`);
  }
  if (COMPUTED_PARTIAL.test(code)) {
    w.atOffset(start);
    render(UNKNOWN, true, w);
  }
  const bare = withoutTexts(code);
  for (const { index, 0: name } of bare.matchAll(BARE_NAME)) {
    w.atOffset(start + index);
    w.use(HELPER, name);
    const route = /^(\w+)_(?:path|url)$/.exec(name)?.[1];
    if (route) w.request({ method: linkMethodIn(code), url: pathOfRoute(route), isLink: true });
  }
  for (const [method] of bare.matchAll(METHOD)) w.mayCall(method);
  for (const { index, 1: constant, 2: method } of bare.matchAll(CLASS_CALL)) {
    w.atOffset(start + index);
    const named = w.named(constant.replaceAll('::', '.'), 'ruby');
    w.edge(
      'REFERENCES',
      [named, ...(method ? [named.get(method)] : [])].filter(({ kind }) => kind !== 'outside'),
    );
  }
}

function linkMethodIn(code: string): string {
  const stated = /method["']?(?::|\s*=>)\s*[:"'](\w+)/.exec(code)?.[1];
  return stated ?? (/\bbutton_to\b/.test(code) ? 'POST' : /\blink_to\b/.test(code) ? 'GET' : 'ANY');
}

export const views: FileReader = {
  matches: (path) => VIEW_FILE.test(path),
  wire(text, w) {
    w.provide(CHANNELS.template, VIEW_FILE.exec(w.file)![1]);
    if (!w.file.endsWith('.erb')) {
      for (const { index, 0: line } of text.matchAll(/^[ \t]*(?![ \t]|-?#\s|\/).+/gm)) readCode(line, index, w);
      return;
    }
    for (const { index, 1: code } of text.matchAll(ERB_TAG)) readCode(code, index + '<%'.length, w);
    for (const { index, 1: attribute, 3: url } of text.matchAll(LINK)) {
      w.atOffset(index);
      w.request({ method: attribute === 'href' ? 'GET' : 'ANY', url: url.replace(ERB_TAG, UNKNOWN), isLink: true });
    }
  },
};
