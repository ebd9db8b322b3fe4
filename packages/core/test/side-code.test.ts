import { sideCodeAt } from '../src/side-code.js';

test.each([
  ['benchmarks/routers/a.mts', 'benchmark'],
  ['pkg/_examples/a.go', 'example'],
  ['Samples/App/A.cs', 'example'],
  ['src/client/types.gen.ts', 'generated'],
  ['api/shop_pb2.py', 'generated'],
  ['scripts/release.js', 'script'],
  ['vite.config.ts', 'script'],
  ['src/config/app.config.ts', undefined],
  ['src/main/java/com/example/samples/A.java', undefined],
  ['src/benchmark.ts', undefined],
])('%s is %s', (path, kind) => expect(sideCodeAt(path)).toBe(kind));
