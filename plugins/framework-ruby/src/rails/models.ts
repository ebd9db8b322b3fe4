import type { Value, Wires } from '@crg/core';
import { camelize, singularize } from 'inflection';
import { constantIn, methodsOf, optionsOf } from '../common.js';

export const MODEL_FILE = /(?:^|\/)app\/models\/(?:concerns\/)?(.+)\.rb$/;
export const ASSOCIATIONS = 'belongs_to has_{one,many,and_belongs_to_many}';

export function readAssociation(call: Value, w: Wires): void {
  const [options, name] = [optionsOf(call), call.arg(0).text];
  if (!name || options.has('polymorphic') || options.has('through')) return;
  const written =
    options.get('class_name')?.pattern ?? camelize(call.method.endsWith('many') ? singularize(name) : name);
  const model = w.named(written.split('::').filter(Boolean).join('.'), 'ruby');
  if (model.kind === 'class') w.edge('REFERENCES', model);
}

/** `new` and `update` call the writer of each attribute that they are given. */
export function readWriters(module: Value, w: Wires): void {
  const model = constantIn(module, MODEL_FILE.exec(w.file)![1]);
  for (const method of model ? methodsOf(model) : []) if (/\w=$/.test(method.name)) w.entry(method);
}
