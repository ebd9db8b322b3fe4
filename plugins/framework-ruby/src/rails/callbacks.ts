import type { Channel, Value, Wires } from '@crg/core';
import { underscore } from 'inflection';
import { classBefore, constantIn, methodsNamed, optionsOf, textsOf } from '../common.js';

export const MODEL_CALLBACKS = `{before,after,around}_{validation,save,create,update,destroy,enqueue,perform,deliver}
  after_{initialize,find,touch,rollback,commit,{create,update,destroy,save}_commit} validate`;
/** Their arguments name attributes, and only their options name methods. */
export const VALIDATIONS =
  'validates validates_{with,each,{presence,length,format,uniqueness,inclusion,numericality}_of}';

export const MIGRATION_FILE = /(?:^|\/)db\/\w*migrat\w+\/\d+_(\w+)[\w.]*\.rb$/;
export const HOOKED_FILE =
  /(?:^|\/)(?:app\/(?:channels|mailboxes|policies)|(?:test|spec)\/mailers\/previews)\/(.+)\.rb$/;

function symbolsOf(call: Value, args: readonly Value[]): string[] {
  const options = optionsOf(call);
  return textsOf([...args, ...['if', 'unless', 'with'].flatMap((key) => options.get(key) ?? [])]);
}

/** The methods that a call in a class's body names by symbols. */
export const methodsNamedBy = (call: Value): Value[] => methodsNamed(call.owner, symbolsOf(call, call.args));

/** A model's callback. A module's `included` may add it, or a method that any class can call as a macro. */
export function readCallback(call: Value, w: Wires, args = call.args): void {
  const [names, { owner }] = [symbolsOf(call, args), call];
  if (owner.kind !== 'function') w.edge('TRIGGERS', methodsNamed(owner, names));
  else if (owner.name === 'included') w.edge('TRIGGERS', methodsNamed(owner.owner, names), owner.owner);
  else for (const name of names) w.mayCall(name);
}

/** By the option that asks for it: `date` for `DateValidator`. */
const VALIDATOR: Channel = { name: 'rails validator', kind: 'TRIGGERS' };

export function provideValidator(type: Value, w: Wires): void {
  markClass(type, w);
  w.provide(
    VALIDATOR,
    underscore(type.name.replace(/Validator$/, '')),
    methodsNamed(type, ['validate', 'validate_each']),
  );
}

export function readValidation(call: Value, w: Wires): void {
  readCallback(call, w, []);
  for (const option of optionsOf(call).keys()) w.use(VALIDATOR, option);
}

export function markClass(type: Value | undefined, w: Wires): void {
  for (const definition of type ? [type, ...type.members] : []) w.entry(definition);
}

/** Rails or Pundit finds such a class by its place, and calls its methods. */
export const markAll =
  (file: RegExp) =>
  (module: Value, w: Wires): void => {
    markClass(constantIn(module, file.exec(w.file)![1]), w);
  };

/** `Mailer.with(user:).welcome.deliver_later` runs the instance's `welcome`. */
export function readDelivery({ receiver }: Value, w: Wires): void {
  const message = receiver.outermost;
  const mailer = classBefore(message.receiver);
  // A class method of the mailer needs no receiver.
  w.edge('TRIGGERS', methodsNamed(mailer.exists ? mailer : message.owner.owner, [message.method]));
}
