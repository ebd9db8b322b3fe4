export const isTestFile = (path: string): boolean => path.endsWith('_test.go') || /(^|\/)testdata\//.test(path);

export const isTestName = (name: string): boolean =>
  /^(Test|Benchmark|Fuzz|Example)(?!\p{Ll})/u.test(name) && name !== 'TestMain';
