import type { Framework, Value, Wires } from '@crg/core';
import { classBefore, constantIn, methodsNamed, RAILS } from './common.js';

const JOB_FILE = /(?:^|\/)app\/(?:jobs|workers|sidekiq)\/(.+)\.rb$/;

function markJob(job: Value | undefined, w: Wires): void {
  for (const method of job?.members ?? []) if (method.name === 'perform') w.entry(method);
}

export const jobs: Framework = {
  id: 'ruby-jobs',
  families: ['ruby'],
  requires: [...RAILS, 'activejob', 'active_job', 'sidekiq'],
  classes: { 'ActiveJob.Base Sidekiq.{Job,Worker}': markJob },
  modules: [[JOB_FILE, (module, w) => markJob(constantIn(module, JOB_FILE.exec(w.file)![1]), w)]],
  calls: {
    '*.perform_{later,now,async,in,at,inline,sync,bulk}': (call, w) =>
      w.edge('TRIGGERS', methodsNamed(classBefore(call.receiver), ['perform'])),
  },
};
