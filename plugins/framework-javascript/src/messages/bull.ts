import { UNKNOWN, type Channel, type Framework, type Value, type Wires } from '@crg/core';
import { FAMILIES } from '../project.js';

export const JOBS: Channel = { name: 'bull job', kind: 'TRIGGERS' };

/** Without a job's name, it is the key of the workers that take every job of the queue. */
export function queueKey(queue: Value, job?: Value): string | undefined {
  if (queue.text === undefined) return undefined;
  return job?.kind === 'text' && job.text !== '*' ? `${queue.text}\n${job.pattern}` : queue.text;
}

/** A queue is named where it is made, or where Nest injects it. */
const nameOf = (queue: Value): Value => queue.decorator('@nestjs/{bull,bullmq}.InjectQueue').or(queue).arg(0);

function send(queue: Value, job: Value, w: Wires): void {
  const key = queueKey(queue);
  w.use(JOBS, key);
  if (key && job.kind !== 'map') w.use(JOBS, `${key}\n${job.exists ? job.pattern : UNKNOWN}`);
}

function addFlow(flow: Value, w: Wires): void {
  if (flow.kind !== 'map') return;
  send(flow.get('queueName'), flow.get('name'), w);
  for (const child of flow.get('children').items) addFlow(child, w);
}

export const bull: Framework = {
  id: 'bull',
  families: FAMILIES,
  aliases: { 'bull.queue': 'bullmq.Queue() bull() bull.Queue()' },
  calls: {
    'bullmq.Worker': (call, w) => w.provide(JOBS, queueKey(call.arg(0)), call.arg(1)),
    'bull.queue.process'(call, w) {
      // A number before the handler is its concurrency.
      const job = call.args.length > 1 && !/^\d+$/.test(call.arg(0).pattern) ? call.arg(0) : undefined;
      w.provide(JOBS, queueKey(nameOf(call.receiver), job), call.arg(-1));
    },
    'bull.queue.{add,upsertJobScheduler}': (call, w) => send(nameOf(call.receiver), call.arg(0), w),
    'bull.queue.addBulk'(call, w) {
      for (const job of call.arg(0).items) send(nameOf(call.receiver), job.get('name'), w);
    },
    'bullmq.FlowProducer().{add,addBulk}': (call, w) => call.arg(0).items.forEach((flow) => addFlow(flow, w)),
  },
};
