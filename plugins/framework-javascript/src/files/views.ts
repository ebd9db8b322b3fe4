import { CHANNELS, UNKNOWN, type Framework, type Value, type Wires } from '@crg/core';
import { beside, FAMILIES, mayCallMembers } from '../project.js';

const VIEW =
  /^(?<root>(?:.*\/)?(?:views|templates)\/)(?<name>.+)\.(?<extension>ejs|pug|jade|hbs|handlebars|mustache|njk|eta)$/;
/** By a path from the including file or from the folder of views: in EJS and Eta, in Pug, and in Nunjucks. */
const INCLUDES = [
  /\b(?:include|layout)\(\s*["']([^"'\n]+)["']/g,
  /^[ \t]*(?:include(?::[\w-]+)?|extends) +([\w./-]+)\s*$/gm,
  /\{%-?\s*(?:include|extends|import|from)\s+["']([^"'\n]+)["']/g,
];
const PARTIAL = /\{\{~?#?>\s*["']?([\w./-]+)/g;
const LINK = /\b(href|action)=["'](\/[^"'\n]*)["']/g;
const INTERPOLATION = /<%.*?%>|\{\{.*?\}\}|[#$]\{.*?\}/g;
/** Tags of all the engines, and Pug's lines of code. */
const CODE = /<%[^]{0,2000}?%>|\{[{%].{0,2000}?[%}]\}|[#!]\{.{0,2000}?\}|^[ \t]*(?:-|if|each|[\w.#-]*!?=) .*/gm;

export function renderView(call: Value, w: Wires): void {
  for (const name of call.arg(0).patterns) w.use(CHANNELS.template, name.replace(/^\.?\//, ''));
}

function wire(text: string, w: Wires): void {
  const { root, name, extension } = VIEW.exec(w.file)!.groups!;
  for (const key of [name, `${name}.${extension}`, ...(name.endsWith('/index') ? [name.replace(/\/index$/, '')] : [])])
    w.provide(CHANNELS.template, key);
  const include = (offset: number, paths: string[]): void => {
    w.atOffset(offset);
    w.depend(paths.flatMap((path) => [`${path}.${extension}`, path]));
  };
  for (const { 1: path, index } of INCLUDES.flatMap((pattern) => [...text.matchAll(pattern)]))
    include(index, [beside(path, w), root + path]);
  for (const { 1: path, index } of text.matchAll(PARTIAL)) include(index, [`${root}partials/${path}`, root + path]);
  for (const [code] of text.matchAll(CODE)) mayCallMembers(code, w);
  for (const { 1: attribute, 2: url, index } of text.matchAll(LINK)) {
    w.atOffset(index);
    w.request({ method: attribute === 'href' ? 'GET' : 'ANY', url: url.replace(INTERPOLATION, UNKNOWN), isLink: true });
  }
}

export const views: Framework = {
  id: 'node-views',
  families: FAMILIES,
  requires: ['express', 'koa', 'fastify', '@nestjs/core'],
  files: [{ matches: (path) => VIEW.test(path), wire }],
  // Handlers seldom declare the types of their parameters. A name counts only if there is such a view.
  calls: { '*{res,response,ctx,reply}.render *reply.view{,Async} express.{router,Response()}.render': renderView },
};
