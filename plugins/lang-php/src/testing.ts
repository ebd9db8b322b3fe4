export const isTestFile = (path: string): boolean => /(^|\/)[Tt]ests\/|^test\/|Test\.php$/.test(path);
