import { CHANNELS, type Channel, type Value, type Wires } from '@crg/core';
import { classesIn, classNamed, methodsOf } from './common.js';

const COMMAND: Channel = { name: 'Artisan command', kind: 'TRIGGERS' };
const HANDLE = /^(handle|__invoke)$/;

const keyOf = (event: Value): string | undefined =>
  event.kind === 'text' ? `laravel ${event.pattern}` : event.type.kind === 'class' ? event.type.id : undefined;

/** A job runs itself, and an event its listeners. */
export function dispatch(message: Value, w: Wires): void {
  w.edge('TRIGGERS', methodsOf(message, /^(handle|__invoke|failed|middleware)$/));
  for (const event of [message, ...message.type.bases]) w.use(CHANNELS.event, keyOf(event));
}

/** `Job::dispatch($order)`, or a `dispatch` of anything else that is given the message. */
export function readDispatch(call: Value, w: Wires): void {
  const { receiver } = call;
  if (receiver.kind !== 'class') return call.arg(0).items.forEach((message) => dispatch(message, w));
  dispatch(receiver, w);
  w.edge('CALLS', methodsOf(receiver, /^__construct$/));
}

function listen(event: Value, listener: Value, w: Wires): void {
  const [type, method] = listener.items;
  const handlers =
    listener.kind === 'function'
      ? [listener]
      : type
        ? methodsOf(type).filter(({ name }) => (method ? name === method.text : HANDLE.test(name)))
        : [];
  w.provide(CHANNELS.event, keyOf(event), handlers);
  // Nothing in the repository sends an event from outside, so what registers the listener stands for the sender.
  if (!keyOf(event)) w.edge('REFERENCES', handlers);
}

export function readListen({ args: [first, second] }: Value, w: Wires): void {
  if (second) for (const event of first.items) listen(event, second, w);
  else if (first?.parameters[0]) listen(first.parameters[0], first, w);
}

export function readEventProvider(provider: Value, w: Wires): void {
  for (const [event, listeners] of provider.get('$listen').entries)
    for (const listener of listeners.items) listen(classNamed(event, w), listener, w);
}

/** Laravel finds the listeners in their folder, by the type that they take. */
export function discoverListeners(module: Value, w: Wires): void {
  for (const type of classesIn(module)) {
    for (const method of methodsOf(type, /^(handle|__invoke$|subscribe$)/)) {
      if (method.parameters[0]) w.provide(CHANNELS.event, keyOf(method.parameters[0]), method);
      w.entry(method);
    }
  }
}

const commandIn = ({ pattern }: Value): string | undefined => /^\s*([^\s{]+)/.exec(pattern)?.[1];

export function readCommand(type: Value, w: Wires): void {
  const [signature, handlers] = [type.get('$signature'), methodsOf(type, HANDLE)];
  w.provide(COMMAND, commandIn(signature.kind === 'text' ? signature : type.get('$name')), handlers);
  for (const definition of [type, ...handlers]) w.entry(definition);
}

export const readClosureCommand = (call: Value, w: Wires): void =>
  w.provide(COMMAND, commandIn(call.arg(0)), call.arg(1));

export function runCommand(call: Value, w: Wires): void {
  if (call.arg(0).kind === 'class') w.edge('TRIGGERS', methodsOf(call.arg(0), HANDLE));
  else w.use(COMMAND, commandIn(call.arg(0)));
}
