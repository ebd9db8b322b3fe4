import { posix } from 'node:path';
import { UNKNOWN, type Framework, type Value, type Wires } from '@crg/core';

function readSuite(suite: Value, prefix: string, w: Wires): void {
  const stem = posix.join(w.file, '../__snapshots__', posix.basename(w.file, '.py'));
  for (const member of suite.members) {
    if (/^Test/.test(member.name) && !prefix) readSuite(member, `${member.name}.`, w);
    if (member.kind !== 'function' || !member.parameters.some(({ name }) => /^snapshot(_|$)/.test(name))) continue;
    w.depend(`${stem}.ambr`, member);
    // Other extensions keep a file for each assertion, and for each set of parameters.
    for (const ending of ['.', '[']) w.depend(`${stem}/${prefix}${member.name}${ending}${UNKNOWN}`, member);
  }
}

export const syrupy: Framework = {
  id: 'syrupy',
  families: ['python'],
  modules: [[/(^|\/)(test_\w*|\w*_test)\.py$/, (module, w) => readSuite(module, '', w)]],
};
