import type { Framework, Value, Wires } from '@crg/core';
import { classesIn, methodsOf } from './common.js';

/** The methods that Laravel calls on a class that code makes, by its base. */
const HOOKS: Record<string, RegExp> = {
  'Illuminate.Database.Eloquent.Factories.Factory': /^(definition|configure)$/,
  'Illuminate.Mail.Mailable': /^(build|envelope|content|attachments|headers)$/,
  'Illuminate.Notifications.Notification': /^(via\w*|to[A-Z]\w*|shouldSend)$/,
  'Illuminate.Http.Resources.Json.{JsonResource,ResourceCollection}': /^(toArray|with|withResponse)$/,
  'Illuminate.Contracts.Validation.{Rule,ValidationRule,InvokableRule}': /^(passes|message|validate|__invoke)$/,
  'Illuminate.Database.Seeder': /^run$/,
};

export const hookRules: Framework['classes'] = Object.fromEntries(
  Object.entries(HOOKS).map(([base, names]) => [
    base,
    (type: Value, w: Wires): void => w.edge('TRIGGERS', methodsOf(type, names)),
  ]),
);

export const RELATIONS = '{has,morph}{One,Many} has{One,Many}Through belongsTo{,Many} morph{To,ToMany,edByMany}';
const MODEL_HOOK = /^(boot\w*|initialize\w+|casts|prunable|[gs]et\w+Attribute|scope[A-Z]\w*)$/;

/** A relation or an accessor runs when the property of its name is read. */
const isReadAsProperty = ({ type, calls }: Value): boolean =>
  type.is('Illuminate.Database.Eloquent.{Relations.*,Casts.Attribute}') ||
  calls.some(({ method }) => /^((has|morph(ed)?)(One|Many|To|By)|belongsTo)/.test(method));

export const readModel = (model: Value, w: Wires): void =>
  w.edge(
    'TRIGGERS',
    methodsOf(model).filter((method) => MODEL_HOOK.test(method.name) || isReadAsProperty(method)),
  );

/** Laravel finds the classes in these folders, and calls their methods by name. */
export const FOUND_FILE =
  /(^|\/)(app\/(Policies|Observers|Providers)|database\/(migrations|seeders|seeds|factories))\//;

export function markAll(type: Value, w: Wires): void {
  for (const definition of [type, ...methodsOf(type)])
    if (!definition.modifiers.includes('restricted')) w.entry(definition);
}

export const markFound = (module: Value, w: Wires): void => classesIn(module).forEach((type) => markAll(type, w));

export const observe = (model: Value, observers: Value, w: Wires): void =>
  w.edge(
    'TRIGGERS',
    observers.items.flatMap((observer) => methodsOf(observer)),
    model,
  );
