import { CHANNELS, UNKNOWN, type Framework, type Value, type Wires } from '@crg/core';
import { returnsBody } from './bodies.js';
import { APP, SPRING } from './names.js';

const TEMPLATE = /(?:^|\/)(?:resources\/templates|WEB-INF\/(?:views|jsp|templates))\/(.+)\.(html|ftlh?|mustache|jsp)$/;
const ATTRIBUTE = /\b(?:data-)?(?:th|layout)[:-]([\w-]+)\s*=\s*(?:"([^"]*)"|'([^']*)')/g;

const withoutParameters = (url: string): string => url.replace(/\{[^{}]*\}/g, UNKNOWN);

function useView(name: string, w: Wires, from?: Value): void {
  const [, kind, url] = /^(redirect|forward):(.*)/s.exec(name) ?? [];
  if (!kind) return w.use(CHANNELS.template, name.replace(/^\/|\s*::.*/g, ''), from);
  const isLink = kind === 'redirect';
  w.request({ method: isLink ? 'GET' : 'ANY', url: withoutParameters(url), under: APP, isLink });
}

/** The text that a handler returns names a view, unless it is the response's body. */
export function useViews(handler: Value, w: Wires): void {
  if (returnsBody(handler)) return;
  if (handler.result.kind === 'text') for (const name of handler.result.patterns) useView(name, w, handler);
  // A handler may leave the choice of a view to a helper beside it.
  for (const helper of handler.owner.members) {
    const isHelper = helper.kind === 'function' && helper.decorators.length === 0 && helper.file === w.file;
    if (isHelper && helper.result.text) w.use(CHANNELS.template, helper.result.text, helper);
  }
}

/** The URL in `@{…}`, given all that follows the brace. */
function urlIn(expression: string): string {
  const plain = expression.replace(/(__)?[$*#]\{[^}]*\}(__)?/g, UNKNOWN);
  const [path] = /^(?:[^(){}]|\{\w+\})*/.exec(plain)!;
  return withoutParameters(path.replace(/\s*\+\s*|['|\s]/g, ''));
}

function methodOfTagAt(text: string, offset: number): string {
  const [tag] = /^(?:[^>"']|"[^"]*"|'[^']*')*/.exec(text.slice(text.lastIndexOf('<', offset), offset + 2000))!;
  const written = /\bmethod\s*=\s*["']?([^"'\s>]+)/i.exec(tag)?.[1] ?? 'GET';
  return /^\w+$/.test(written) ? written : 'ANY';
}

function readThymeleaf(written: string, w: Wires): void {
  // Thymeleaf runs what stands in `<!--/*/ … /*/-->`, and no other comment.
  const text = written.replace(/<!--(?!\/\*\/)[^]*?(?:-->|$)/g, (comment) => ' '.repeat(comment.length));
  const resources = w.file.replace(/\/templates\/.*/, '');
  if (text.includes('#{'))
    for (const folder of [resources, `${resources}/${UNKNOWN}`]) w.depend(`${folder}/messages${UNKNOWN}.properties`);
  for (const { 1: attribute, 2: doubled, 3: single, index } of text.matchAll(ATTRIBUTE)) {
    const value = doubled ?? single;
    w.atOffset(index);
    const fragments = value.includes('~{') ? value.split('~{').slice(1) : [];
    if (fragments.length === 0 && /^(replace|insert|include|decorat(e|or))$/.test(attribute)) fragments.push(value);
    for (const fragment of fragments)
      w.use(CHANNELS.template, /^[\s'/]*([\w./-]+)/.exec(fragment)?.[1].replace(/\.html$/, ''));
    for (const url of value.split('@{').slice(1).map(urlIn)) {
      if (/^\/.*\.\w+$/.test(url)) w.depend(['static', 'public'].map((folder) => `${resources}/${folder}${url}`));
      const method = attribute === 'action' ? methodOfTagAt(text, index) : 'GET';
      w.request({ method, url, under: APP, isLink: true });
    }
  }
}

/** `${owner.pets}` and `*{pets}` may run a getter, or a method or property of that very name. */
function readMembers(text: string, w: Wires): void {
  for (const [, sign, code] of text.matchAll(/([$*])\{([^{}]*)/g)) {
    const path = (sign === '*' ? '.' : '') + code.replace(/'[^']*'/g, '');
    for (const [name] of path.matchAll(/(?<=\.)[a-z]\w*/g))
      for (const prefix of ['', 'get', 'is']) w.mayCall(prefix ? prefix + name[0].toUpperCase() + name.slice(1) : name);
  }
}

export const views: Framework = {
  id: 'spring-views',
  families: ['jvm'],
  calls: {
    [`${SPRING}.web.servlet.ModelAndView{,().setViewName} ${SPRING}.web.reactive.result.view.Rendering.view
      ${SPRING}.web.servlet.config.annotation.ViewControllerRegistry().addViewController().setViewName
      org.thymeleaf.{TemplateEngine,spring{5,6}.SpringTemplateEngine}().process`]: (call, w) =>
      call.arg(0).patterns.forEach((name) => useView(name, w)),
  },
  files: [
    {
      matches: (path) => TEMPLATE.test(path),
      wire(text: string, w) {
        const [, name, extension] = TEMPLATE.exec(w.file)!;
        w.provide(CHANNELS.template, name);
        readMembers(text, w);
        if (extension === 'html') readThymeleaf(text, w);
      },
    },
  ],
};
