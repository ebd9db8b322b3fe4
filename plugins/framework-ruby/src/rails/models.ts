import type { Value, Wires } from '@crg/core';
import { singularize } from 'inflection';
import { constantIn, methodsOf, optionsOf, referToClass } from '../common.js';
import { readCallback } from './callbacks.js';

export const MODEL_FILE = /(?:^|\/)app\/models\/(?:concerns\/)?(.+)\.rb$/;
export const ASSOCIATIONS = 'belongs_to has_{one,many,and_belongs_to_many}';

export function readAssociation(call: Value, w: Wires): void {
  const [options, name] = [optionsOf(call), call.arg(0).text];
  readCallback(
    call,
    w,
    [...options].flatMap(([key, value]) => (/^(before|after)_(add|remove)$/.test(key) ? value : [])),
  );
  if (!name || options.has('polymorphic') || options.has('through')) return;
  referToClass(options.get('class_name')?.pattern ?? (call.method.endsWith('many') ? singularize(name) : name), w);
}

export const readFixtures = (call: Value, w: Wires): void => referToClass(singularize(call.arg(0).pattern), w);

/** Of a model's own methods, `new` and `update` call the writer of each attribute that they are given. */
export function readModel(module: Value, w: Wires): void {
  const model = constantIn(module, MODEL_FILE.exec(w.file)![1]);
  if (!model) return;
  w.manages(model);
  for (const method of methodsOf(model)) if (/\w=$/.test(method.name)) w.entry(method);
}
