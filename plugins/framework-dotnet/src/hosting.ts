import { posix } from 'node:path';
import { ancestorsOf, type Channel, type Framework, type Value, type Wires } from '@crg/core';
import { ASPNET, methodsOf } from './aspnet.js';

/** From a test that starts an application to the code that sets it up, by that code's folder. */
const START: Channel = { name: 'aspnet start', kind: 'DEPENDS_ON' };
const PROJECT_REFERENCE = /<ProjectReference\s+Include="([^"]+)"/g;

/** Every application has a `Program`, so only the test's project file tells which one is meant. */
function start(_: Value, w: Wires): void {
  for (const folder of ancestorsOf(w.file)) {
    const project = w.project.read(posix.join(folder, `${posix.basename(folder)}.csproj`)) ?? '';
    for (const [, path] of project.matchAll(PROJECT_REFERENCE))
      w.use(START, posix.join(folder, path.replaceAll('\\', '/'), '..'));
  }
}

export const hosting: Framework = {
  ...ASPNET,
  id: 'aspnet-hosting',
  calls: {
    'WebApplication.Create{,Slim}Builder {Host,WebHost}.CreateDefaultBuilder': (_, w) =>
      w.isTest || w.provide(START, posix.dirname(w.file)),
    'WebApplicationFactory`1(){,.WithWebHostBuilder(),.Server}.Create{,Default}Client': start,
    '*.UseStartup': (call, w) => call.typeArgs.forEach(({ type }) => w.edge('TRIGGERS', methodsOf(type, /^Configure/))),
  },
};
