import { CHANNELS, UNKNOWN, type Framework, type Value, type Wires } from '@crg/core';
import { JOBS, queueKey } from '../messages/bull.js';
import { FAMILIES, methodsOf, textsIn } from '../project.js';
import { COMMON, listControllers, provideGlobally, STEPS } from './http.js';

const LIFECYCLE = /^(onModule(Init|Destroy)|(on|before)Application(Bootstrap|Shutdown)|configure)$/;
/** What Nest's own packages call by name: in gateways, Passport's strategies, throttlers and options factories. */
const CALLED_BY_NAME =
  /^(afterInit|handle(Connection|Disconnect)|validate|(de)?serializeUser|getTracker|create\w+Options)$/;
const BULL = '@nestjs/{bull,bullmq}';
const RUN_BY_NEST = `${COMMON}.{Get,Post,Put,Patch,Delete,Head,Options,All,Search,Sse}
  @nestjs/schedule.{Cron,Interval,Timeout} @nestjs/websockets.SubscribeMessage @nestjs/cqrs.Saga
  @nestjs/graphql.{Query,Mutation,Subscription,ResolveField,ResolveReference}
  @nestjs/microservices.Grpc{Method,StreamMethod,StreamCall}
  ${BULL}.On{WorkerEvent,QueueEvent,{,Global}Queue{Error,Waiting,Active,Stalled,Progress,Completed,Failed,Drained}}`;

function receive(keys: readonly (string | undefined)[], handler: Value, w: Wires): void {
  w.entry(handler);
  for (const key of keys) w.provide(CHANNELS.event, key, handler);
}

/** A pattern is a text or an object, whose keys may come in any order. */
function messageKey(pattern: Value): string {
  const entries = pattern.entries.map(([key, value]) => `${key}=${value.pattern}`).sort();
  return known('nest message', entries.join() || pattern.pattern);
}

const known = (kind: string, name: string): string => (name === UNKNOWN ? UNKNOWN : `${kind} ${name}`);

/** Starting a module runs its own hooks, and those of what it declares. */
function module(decorator: Value, type: Value, w: Wires): void {
  const declared = ['providers', 'controllers'].flatMap((key) => decorator.arg(0).get(key).items);
  listControllers(decorator.arg(0), type, w);
  for (const provider of declared) provideGlobally(provider, w);
  const types = [type, ...declared.map((one) => (one.kind === 'map' ? one.get('useClass') : one))];
  w.edge(
    'TRIGGERS',
    types.flatMap((one) => methodsOf(one, LIFECYCLE)),
    type,
  );
}

function markHooks(type: Value, w: Wires): void {
  for (const names of [LIFECYCLE, STEPS, CALLED_BY_NAME]) for (const hook of methodsOf(type, names)) w.entry(hook);
}

function processor(decorator: Value, type: Value, w: Wires): void {
  const given = decorator.arg(0);
  const queue = given.kind === 'map' ? given.get('name') : given;
  for (const method of type.members) {
    const process = method.decorator(`${BULL}.Process`);
    if (!process.exists && method.name !== 'process') continue;
    const job = process.arg(0).kind === 'map' ? process.arg(0).get('name') : process.arg(0);
    w.entry(method);
    w.provide(JOBS, queueKey(queue, job), method);
  }
}

export const nestProviders: Framework = {
  id: 'nest-providers',
  families: FAMILIES,
  aliases: {
    'nest.client': '@nestjs/microservices.Client{Proxy,Kafka,KafkaProxy,RMQ,Redis,Nats,ProxyFactory.create}()',
  },
  classes: {
    [`${COMMON}.{CanActivate,NestInterceptor,PipeTransform,ExceptionFilter,NestMiddleware}`]: markHooks,
    [`${COMMON}.{OnModuleInit,OnModuleDestroy,OnApplicationBootstrap,OnApplicationShutdown}`]: markHooks,
  },
  decorators: {
    [`${COMMON}.Module`]: module,
    [`${COMMON}.{Module,Injectable,Controller,Catch} @nestjs/websockets.WebSocketGateway @nestjs/graphql.Resolver`]: (
      _,
      type,
      w,
    ) => markHooks(type, w),
    [RUN_BY_NEST]: (_, method, w) => w.entry(method),
    [`${BULL}.Processor`]: processor,
    '@nestjs/event-emitter.OnEvent': (decorator, method, w) =>
      receive(
        textsIn(decorator.arg(0)).map((name) => known('nest event', name)),
        method,
        w,
      ),
    '@nestjs/microservices.{MessagePattern,EventPattern}': (decorator, method, w) =>
      receive(decorator.arg(0).items.map(messageKey), method, w),
    '@nestjs/cqrs.{CommandHandler,QueryHandler,EventsHandler}'(decorator, type, w) {
      for (const method of methodsOf(type, /^(execute|handle)$/))
        receive(
          decorator.args.map(({ id }) => id),
          method,
          w,
        );
    },
  },
  calls: {
    '{@nestjs/event-emitter,eventemitter2}.EventEmitter2().{emit,emitAsync}'(call, w) {
      for (const name of call.arg(0).patterns) w.use(CHANNELS.event, known('nest event', name));
    },
    'nest.client.{send,emit}': (call, w) => w.use(CHANNELS.event, messageKey(call.arg(0))),
    '@nestjs/cqrs.{{Command,Query}Bus().execute,EventBus().publish}': (call, w) =>
      w.use(CHANNELS.event, call.arg(0).type.id),
  },
};
