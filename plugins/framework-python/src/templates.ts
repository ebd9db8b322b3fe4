import { posix } from 'node:path';
import { CHANNELS, UNKNOWN, type Framework, type Wires } from '@crg/core';
import { linkTo, render, TEMPLATE_FUNCTION } from './common.js';

const IN_FOLDER = /(^|\/)(\w*templates|jinja2)\/.*\.(html?|txt|xml|md|rst|eml|email|mjml|tex|svg|csv|sql|tpl|tmpl)$/;
const BY_EXTENSION = /\.(j2|jinja2?)$/;
const STARLETTE = '{fastapi,starlette}.templating.Jinja2Templates()';

const COMMENT = /\{#[^\n]*?#\}|\{%-?\s*(comment|verbatim|raw)\b[^]*?(?:\{%-?\s*end\1\b|$)/g;
const TAG = /\{%[-+]?\s*(\w+)([^]*?)(?:%\}|$)|\{\{([^]*?)(?:\}\}|$)/g;
const STRING = /(["'])(.*?)\1/g;
const MEMBER = /(?<=[\w)\]]\.)[a-z]\w*/gi;
const LINK = /\b(?:href|action|hx-(?:get|post|put|patch|delete))=(["'])(\/(?!\/).*?)\1/g;

/** The names under which a loader may know it: its path below a folder of templates, or else below any folder. */
function namesOf(file: string): string[] {
  const parts = file.split('/');
  const below = (isRoot: (folder: string) => boolean): string[] =>
    parts.flatMap((_, at) => (isRoot(parts[at - 1] ?? '') ? [parts.slice(at).join('/')] : []));
  const names = below((folder) => /^(\w*templates|jinja2)$/.test(folder));
  return names.length > 0 ? names : below(() => true);
}

function readTag(tag: string | undefined, body: string, w: Wires): void {
  if (tag && /^(extends|include|import|from)$/.test(tag)) {
    // `"mail/" ~ kind ~ ".txt"` is one name, and a list or a condition gives several.
    const names = body
      .replace(/\s(with|import|as)\s[^]*/, '')
      .replace(/["']\s*[~+][^"']*[~+]\s*["']/g, UNKNOWN)
      .replace(/(["'])\s*([~+]|\|add:).*/, `${UNKNOWN}$1`);
    for (const [, , name] of names.matchAll(STRING))
      w.use(CHANNELS.template, name.startsWith('.') ? posix.join(namesOf(w.file)[0], '..', name) : name);
  }
  const route = tag === 'url' ? /^\s*["']([^"']+)/.exec(body) : /\burl(?:_for)?\(\s*["']([^"']+)/.exec(body);
  if (route) linkTo(route[1].startsWith('.') ? posix.dirname(namesOf(w.file)[0]) + route[1] : route[1], w);
  const code = body.replace(STRING, '');
  for (const [member] of code.matchAll(MEMBER)) w.mayCall(member);
  const used = code.matchAll(/(?:\|\s*|\bis\s+(?:not\s+)?)(\w+)|(?<![\w.])(\w+)\(/g);
  for (const name of [tag, ...[...used].map(([, filter, called]) => filter ?? called)]) {
    if (name && !/^(end\w+|if|elif|else|for|block|load|extends|include|url|with|set)$/.test(name))
      w.use(TEMPLATE_FUNCTION, name);
  }
}

function wire(source: string, w: Wires): void {
  for (const name of namesOf(w.file)) w.provide(CHANNELS.template, name);
  const text = source.replace(COMMENT, ({ length }) => ' '.repeat(length));
  for (const { index, 1: tag, 2: body, 3: expression } of text.matchAll(TAG)) {
    w.atOffset(index);
    readTag(tag, body ?? expression, w);
  }
  for (const { index, 0: attribute, 2: url } of text.matchAll(LINK)) {
    w.atOffset(index);
    const method = /^hx-(\w+)/.exec(attribute)?.[1] ?? (attribute.startsWith('href') ? 'GET' : 'ANY');
    w.request({ method, url: url.replace(TAG, UNKNOWN), isLink: true });
  }
}

/** Django's templates and Jinja's, which agree in all that is read here. */
export const templates: Framework = {
  id: 'python-templates',
  families: ['python'],
  requires: ['django', 'flask', 'quart', 'jinja2', 'fastapi', 'starlette'],
  files: [{ matches: (path) => IN_FOLDER.test(path) || BY_EXTENSION.test(path), wire }],
  calls: {
    [`{jinja2.{,environment.,sandbox.Sandboxed}Environment(),flask.app.jinja_env,${STARLETTE}}.{get,select,get_or_select}_template`]:
      (call, w) => render(call.arg(0, 'name', 'names'), w),
    // Starlette once took the name first, and now takes the request.
    [`${STARLETTE}.TemplateResponse`]: (call, w) =>
      render(call.arg('name').or(call.arg(call.arg(0).kind === 'text' ? 0 : 1)), w),
  },
};
