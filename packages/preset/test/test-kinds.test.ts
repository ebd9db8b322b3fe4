import { edited } from '../../review/test/support.js';

const GINKGO = `package a
import . "github.com/onsi/ginkgo/v2"
var _ = Describe("a", func() {
\tIt("counts", func() { One() })
\tIt("idles", func() {})
})
`;
const KOTEST = `import io.kotest.core.spec.style.*
class ASpec : FunSpec({
  context("a") {
    test("counts") { one() }
    test("idles") { }
  }
})
class BSpec : StringSpec({
  "adds" { one() }
})
`;
const CHECKS = 'from a import one\ndef should_count():\n    one()\ndef helper():\n    one()\n';

test.each([
  ['Ginkgo', { 'a.go': 'package a\nfunc One() int { return 1 }\n', 'a_test.go': GINKGO }, ['counts']],
  ['Kotest', { 'src/main/A.kt': 'fun one() = 1\n', 'src/test/ASpec.kt': KOTEST }, ['counts', 'adds']],
  [
    "pytest's settings",
    {
      'a.py': 'def one():\n    return 1\n',
      'check_a.py': CHECKS,
      'pytest.ini': '[pytest]\npython_files =\n  check_*.py\npython_functions = should\n',
    },
    ['should_count'],
  ],
])('the tests of %s are selected', async (_, files, names) => {
  const [[path, code]] = Object.entries(files);
  const { tests } = await (await edited(files, { [path]: code.replace('1', '22') })).tests();
  expect(tests.map(({ name }) => name)).toEqual(names);
});
