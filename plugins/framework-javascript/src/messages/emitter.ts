import { CHANNELS, UNKNOWN, type Framework, type Value } from '@crg/core';
import { FAMILIES } from '../project.js';

/**
 * A plain emitter is known by its object, and any other by its class. An object that is known as a base may be of any
 * subclass, so a class meets its bases and subclasses, and not its siblings.
 */
function keysOf({ receiver, args: [event] }: Value, isSender: boolean): string[] {
  if (!event || event.pattern === UNKNOWN) return [];
  const isOwnClass = receiver.kind === 'instance';
  const id = isOwnClass ? receiver.type.id : receiver.id;
  if (id === undefined) return [];
  const bases = isOwnClass ? receiver.bases.filter(({ kind }) => kind === 'class') : [];
  const emitters = isSender
    ? [id, `below ${id}`, ...bases.map((base) => base.id)]
    : [id, ...bases.map((base) => `below ${base.id}`)];
  return emitters.flatMap((emitter) => event.patterns.map((name) => `emitter ${emitter}\n${name}`));
}

export const emitter: Framework = {
  id: 'event-emitter',
  families: FAMILIES,
  aliases: {
    'events.emitter': '{events,node:events,eventemitter3}{,.EventEmitter}() eventemitter2{,.EventEmitter2}() mitt()',
  },
  results: { 'events.emitter.{on,once}': (call) => call.receiver },
  calls: {
    'events.emitter.{on,once,addListener,prependListener,prependOnceListener}'(call, w) {
      for (const key of keysOf(call, false)) w.provide(CHANNELS.event, key, call.arg(1));
    },
    'events.emitter.emit'(call, w) {
      for (const key of keysOf(call, true)) w.use(CHANNELS.event, key);
    },
  },
};
