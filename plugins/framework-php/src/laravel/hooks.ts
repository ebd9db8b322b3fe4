import type { Framework, Value, Wires } from '@crg/core';
import { classesIn, methodsOf } from './common.js';

/** The methods that Laravel calls on a class that code makes, by its base. */
const HOOKS: Record<string, RegExp> = {
  'Illuminate.Database.Eloquent.{Model,Relations.Pivot} Illuminate.Foundation.Auth.User':
    /^(boot\w*|initialize\w+|casts|[gs]et\w+Attribute|scope[A-Z]\w*)$/,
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
