import { CHANNELS, type Framework, type Value, type Wires } from '@crg/core';
import { methodsOf } from './aspnet.js';

/** The key of what every request passes through. */
const PIPELINE = 'mediatr pipeline';

function provide(type: Value, keyOf: (method: Value) => string | undefined, w: Wires): void {
  for (const method of methodsOf(type, /^(Handle|Process)$/)) {
    w.entry(method);
    w.provide(CHANNELS.event, keyOf(method), method);
  }
}

function send(call: Value, w: Wires): void {
  const { type } = call.arg(0);
  for (const one of [type, ...type.bases]) if (one.kind === 'class') w.use(CHANNELS.event, one.id);
  if (call.method === 'Send') w.use(CHANNELS.event, PIPELINE);
}

export const mediatr: Framework = {
  id: 'mediatr',
  families: ['csharp'],
  requires: ['MediatR'],
  classes: {
    '{,MediatR.}{IRequestHandler`{1,2},{I,}NotificationHandler`1,IStreamRequestHandler`2}': (type, w) =>
      provide(type, ({ parameters }) => parameters[0]?.type.id, w),
    'IPipelineBehavior`2 IRequestPreProcessor`1 IRequestPostProcessor`2': (type, w) => provide(type, () => PIPELINE, w),
  },
  calls: { '{,MediatR.}{IMediator,ISender,IPublisher}().{Send,Publish,CreateStream}': send },
};
