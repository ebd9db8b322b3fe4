import { java } from '@crg/lang-java';
import { describeSample } from '../../../packages/testkit/test/marked-sample.js';
import plugin from '../src/index.js';

const { testFilesAmong } = describeSample({ languages: [...plugin.languages, java] }, import.meta.url);

test('tells test code from code that ships', async () => {
  const paths = ['src/commonMain/kotlin/A.kt', 'src/commonTest/kotlin/A.kt'];
  expect(await testFilesAmong(paths)).toEqual(['src/commonTest/kotlin/A.kt']);
});
