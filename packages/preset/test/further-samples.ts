import { readSample } from '../../testkit/test/marked-sample.js';

/** A project in each language that has no case in e2e/cases. */
export const FURTHER_SAMPLES: Record<string, string>[] = [
  new URL('../../../plugins/lang-bash/test/sample.txt', import.meta.url),
  new URL('../../../plugins/lang-dart/test/sample.txt', import.meta.url),
  new URL('../../../plugins/lang-elixir/test/sample.txt', import.meta.url),
  new URL('../../../plugins/lang-lua/test/sample.txt', import.meta.url),
  new URL('../../../plugins/lang-r/test/sample.txt', import.meta.url),
  new URL('../../../plugins/lang-scala/test/sample.txt', import.meta.url),
  new URL('../../../plugins/lang-solidity/test/sample.txt', import.meta.url),
  new URL('../../../plugins/lang-terraform/test/sample.txt', import.meta.url),
  new URL('../../../plugins/lang-zig/test/sample.txt', import.meta.url),
  new URL('../../../plugins/lang-c/test/objective-c.txt', import.meta.url),
].map(readSample);
