import type { Channel, Framework, Value, Wires } from '@crg/core';
import { beside, FAMILIES, mayCallMembers, methodsOf, textsIn } from './project.js';

/** A component's methods by its template's path, and components, directives and pipes by what a template calls them. */
const MEMBERS: Channel = { name: 'angular member', kind: 'REFERENCES' };
const DECLARED: Channel = { name: 'angular declarable', kind: 'REFERENCES', isExclusive: true };

const CORE = '@angular/core';
const HOOKS = /^(ng(On(Init|Changes|Destroy)|DoCheck|DoBootstrap|After(Content|View)(Init|Checked)))$/;
const GUARDS = /^(can(Activate|ActivateChild|Deactivate|Load|Match)|resolve|intercept|handleError|transform)$/;
const FORM_METHODS = /^(validate|writeValue|registerOn(Change|Touched)|setDisabledState)$/;

/** Interpolations, the values of bindings, and the heads of blocks. */
const EXPRESSION =
  /\{\{([^]{0,2000}?)\}\}|(?:[\])]|\*[\w.-]{1,80})\s*=\s*(?:"([^"]*)"|'([^']*)')|@(?:if|else if|for|switch|case|defer|let)\b([^{]{0,500})/g;
/** The start of an element, or an attribute in camel case, as those of directives are. */
const SELECTOR = /<([a-z]\w*-[\w-]+)|[\s[*(]([a-z]+[A-Z]\w*)(?=[\s\])=>/])/g;

function readNames(expression: string, owner: string, w: Wires): void {
  const code = expression.replace(/'[^']*'/g, '');
  mayCallMembers(code, w);
  for (const [, bar, name] of code.matchAll(/((?<!\|)\|\s*)?(?<![\w$.])(?:this\.)?([a-z_$][\w$]*)/gi))
    w.use(bar ? DECLARED : MEMBERS, bar ? `pipe ${name}` : `${owner} ${name}`);
}

function readTemplate(text: string, owner: string, w: Wires): void {
  const markup = text.replace(/<!--[^]*?(-->|$)/g, (comment) => ' '.repeat(comment.length));
  for (const match of markup.matchAll(EXPRESSION)) {
    w.atOffset(match.index);
    readNames(match[1] ?? match[2] ?? match[3] ?? match[4], owner, w);
  }
  for (const { 1: element, 2: attribute, index } of markup.matchAll(SELECTOR)) {
    w.atOffset(index);
    w.use(DECLARED, element ?? `[${attribute}]`);
  }
}

function declarable(decorator: Value, type: Value, w: Wires): void {
  const options = decorator.arg(0);
  for (const selector of options.get('selector').text?.split(',') ?? [])
    w.provide(DECLARED, /\[\w+\]|^[\w-]+$/.exec(selector.trim())?.[0], type);
  for (const path of ['templateUrl', 'styleUrl', 'styleUrls'].flatMap((key) => textsIn(options.get(key))))
    w.depend(beside(path, w));
  const [url, own] = [options.get('templateUrl').text, `${type.id}`];
  for (const method of type.members) {
    for (const owner of url ? [own, beside(url, w)] : [own]) w.provide(MEMBERS, `${owner} ${method.name}`, method);
  }
  readTemplate(options.get('template').pattern, own, w);
  for (const [, expression] of options.get('host').entries) readNames(expression.pattern, own, w);
}

function markHooks(type: Value, w: Wires): void {
  const hooks = methodsOf(type, HOOKS);
  w.edge('TRIGGERS', hooks, type);
  for (const method of [...hooks, ...methodsOf(type, GUARDS), ...methodsOf(type, FORM_METHODS)]) w.entry(method);
}

export const angular: Framework = {
  id: 'angular',
  families: FAMILIES,
  requires: [CORE],
  files: [
    {
      matches: (path) => /\.(component|page|ng)\.html$|(^|\/)src\/(app|lib)\/.*\.html$/.test(path),
      wire: (text: string, w) => readTemplate(text, w.file, w),
    },
  ],
  decorators: {
    [`${CORE}.{Component,Directive}`]: declarable,
    [`${CORE}.{Component,Directive,Pipe,Injectable,NgModule}`]: (_, type, w) => markHooks(type, w),
    [`${CORE}.Pipe`]: (decorator, type, w) =>
      w.provide(DECLARED, `pipe ${decorator.arg(0).get('name').pattern}`, methodsOf(type, /^transform$/)),
    [`${CORE}.{HostListener,HostBinding,Input}`](_, member, w) {
      w.entry(member);
      w.edge('TRIGGERS', member.kind === 'function' ? member : [], member.owner);
    },
  },
};
