import { CHANNELS, UNKNOWN, type Framework, type Value, type Wires } from '@crg/core';
import { methodsOf, SPRING, valuesOf } from './names.js';

function listen(types: readonly Value[], listener: Value, w: Wires): void {
  w.entry(listener);
  for (const { type } of types) if (type.kind === 'class') w.provide(CHANNELS.event, type.id, listener);
}

function publish(call: Value, w: Wires): void {
  const { type } = call.arg(0);
  for (const one of [type, ...type.bases]) if (one.kind === 'class') w.use(CHANNELS.event, one.id);
}

/** Both ends may name a destination by the same setting. */
function destination(broker: string, name: Value): string {
  const injected = valuesOf(name.decorator(`${SPRING}.beans.factory.annotation.Value`))[0];
  const { pattern } = injected ?? name;
  return pattern.includes(UNKNOWN) ? UNKNOWN : `${broker} ${pattern.replace(/:[^{}]*\}/g, '}')}`;
}

const receiving =
  (broker: string, ...aliases: string[]) =>
  (annotation: Value, target: Value, w: Wires): void => {
    const isHandler = (method: Value): boolean => method.decorator(MESSAGE_HANDLER).exists;
    const listeners = target.kind === 'class' ? methodsOf(target).filter(isHandler) : [target];
    for (const listener of listeners) w.entry(listener);
    for (const name of valuesOf(annotation, ...aliases))
      w.provide(CHANNELS.event, destination(broker, name), listeners);
  };

const sending =
  (broker: string) =>
  (call: Value, w: Wires): void => {
    // With three arguments, RabbitMQ's first is an exchange, whose bindings are not read.
    const isNamed = broker === 'rabbit' ? call.args.length === 2 : call.args.length > 1;
    if (isNamed) w.use(CHANNELS.event, destination(broker, call.arg(0)));
  };

const MESSAGE_HANDLER = `${SPRING}.{kafka.annotation.KafkaHandler,amqp.rabbit.annotation.RabbitHandler}`;

export const events: Framework = {
  id: 'spring-events',
  families: ['jvm'],
  decorators: {
    [`${SPRING}.{context.event.EventListener,transaction.event.TransactionalEventListener}
      ${SPRING}.modulith.{,events.}ApplicationModuleListener`](annotation, listener, w) {
      const listed = valuesOf(annotation, 'classes');
      listen(listed.length > 0 ? listed : listener.parameters, listener, w);
    },
    [`${SPRING}.kafka.annotation.KafkaListener`]: receiving('kafka', 'topics'),
    [`${SPRING}.amqp.rabbit.annotation.RabbitListener`]: receiving('rabbit', 'queues'),
    [`${SPRING}.jms.annotation.JmsListener`]: receiving('jms', 'destination'),
    'io.awspring.cloud.sqs.annotation.SqsListener': receiving('sqs', 'queueNames'),
    [`${SPRING}.messaging.{handler.annotation.MessageMapping,simp.annotation.SubscribeMapping}
      ${SPRING}.graphql.data.method.annotation.{Query,Mutation,Subscription,Schema,Batch}Mapping
      ${SPRING}.cloud.stream.annotation.StreamListener`]: (_, method, w) => w.entry(method),
  },
  classes: {
    [`${SPRING}.context.ApplicationListener`](type, w) {
      for (const method of methodsOf(type))
        if (method.name === 'onApplicationEvent') listen(method.parameters, method, w);
    },
  },
  calls: {
    [`${SPRING}.context.{ApplicationEventPublisher,{,Configurable}ApplicationContext}().publishEvent
      ${SPRING}.data.domain.AbstractAggregateRoot().{registerEvent,andEvent}`]: publish,
    [`${SPRING}.kafka.core.Kafka{Template,Operations}().send`]: sending('kafka'),
    [`${SPRING}.amqp.{rabbit.core.RabbitTemplate,core.AmqpTemplate}().{send,convertAndSend,convertSendAndReceive}`]:
      sending('rabbit'),
    [`${SPRING}.jms.core.Jms{,Messaging}Template().{send,convertAndSend}`]: sending('jms'),
    'io.awspring.cloud.sqs.operations.SqsTemplate().send': sending('sqs'),
  },
};
