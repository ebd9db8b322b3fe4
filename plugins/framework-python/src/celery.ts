import { type Channel, type Framework, type Value, type Wires } from '@crg/core';
import { moduleNameOf, withMethods } from './common.js';

const TASKS: Channel = { name: 'Celery task', kind: 'TRIGGERS', isRequired: true };
const TASK = 'celery.{shared_task,app.shared_task} celery.app.task';
const SIGNALS =
  `{{before,after}_task_publish,task_{prerun,postrun,retry,success,failure,revoked,received,rejected,unknown},
  worker_{init,ready,process_init,process_shutdown,shutting_down,shutdown},beat_init,celeryd_{init,after_setup},
  setup_logging,after_setup_{,task_}logger}`.replace(/\s/g, '');

const sendByName = (name: Value, w: Wires): void => w.use(TASKS, name.text);

/** Celery checks the arguments when a task is sent, unless a base class or its options may say otherwise. */
function checkArguments(call: Value, w: Wires): void {
  const task = call.receiver;
  const options = task.decorator(TASK);
  const isBound = options.arg('bind').exists ? options.arg('bind').text?.toLowerCase() : 'false';
  const keywords = call.keywords.map(([keyword]) => keyword);
  const isPlain = task.decorators.length === 1 && !options.arg('base', 'typing').exists && isBound !== undefined;
  if (isPlain && call.method.startsWith('delay') && !call.hasSpread && !keywords.includes('**'))
    w.passes(task, call.args.length + Number(isBound === 'true'), keywords);
}

export const celery: Framework = {
  id: 'celery',
  families: ['python'],
  aliases: { 'celery.app': 'celery.{,app.,app.base.}Celery() celery.current_app' },
  calls: {
    '{celery.shared_task,celery.app.{shared_,}task}().{delay,delay_on_commit,apply,apply_async,apply_async_on_commit,s,si,signature}':
      (call, w) => {
        w.edge('TRIGGERS', call.receiver);
        checkArguments(call, w);
      },
    'celery.app.{send_task,signature} celery.signature': (call, w) => sendByName(call.arg(0, 'name'), w),
  },
  decorators: {
    [TASK](call, task, w) {
      w.provide(TASKS, call.arg('name').text ?? `${moduleNameOf(w)}.${task.name}`, task);
      w.entry(task);
    },
    [`celery.signals.${SIGNALS}.connect celery.app.on_{configure,after_{configure,finalize,fork}}.connect`]: (
      _,
      hook,
      w,
    ) => w.entry(hook),
  },
  classes: {
    'celery.Task celery.app.task.Task': (type, w) =>
      w.edge(
        'TRIGGERS',
        withMethods(type).filter(({ name }) => /^(run|on_\w+|before_start|after_return)$/.test(name)),
      ),
  },
  variables: {
    'CELERY{_,}BEAT_SCHEDULE beat_schedule': (schedule, w) =>
      schedule.entries.forEach(([, entry]) => sendByName(entry.get('task'), w)),
  },
};
