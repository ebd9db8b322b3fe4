import type { Value, Wires } from '@crg/core';
import { classBefore, constantIn, methodsNamed, optionsOf, textsOf } from '../common.js';

export const MODEL_CALLBACKS = `{before,after,around}_{validation,save,create,update,destroy,enqueue,perform,deliver}
  after_{initialize,find,touch,rollback,commit,{create,update,destroy,save}_commit} validate`;
/** Their arguments name attributes, and only their options name methods. */
export const VALIDATIONS =
  'validates validates_{with,each,{presence,length,format,uniqueness,inclusion,numericality}_of}';

export const MIGRATION_FILE = /(?:^|\/)db\/\w*migrat\w+\/\d+_(\w+)[\w.]*\.rb$/;
export const HOOKED_FILE =
  /(?:^|\/)(?:app\/(?:channels|mailboxes|policies)|(?:test|spec)\/mailers\/previews)\/(.+)\.rb$/;

/** The methods that a call in a class's body names by symbols. */
export function methodsNamedBy(call: Value, args = call.args): Value[] {
  const options = optionsOf(call);
  return methodsNamed(
    call.owner,
    textsOf([...args, ...['if', 'unless', 'with'].flatMap((key) => options.get(key) ?? [])]),
  );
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
  w.edge('TRIGGERS', methodsNamed(classBefore(message.receiver), [message.method]));
}
