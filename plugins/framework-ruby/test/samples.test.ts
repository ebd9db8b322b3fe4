import { describeWiring } from '../../../packages/testkit/test/wired-sample.js';

describeWiring(import.meta.url);
