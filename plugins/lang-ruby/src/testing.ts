export const isTestFile = (path: string): boolean =>
  !/(^|\/)(lib|app)\//.test(path.replace(/(^|\/)(test|spec)\/.*/, '')) &&
  /(^|\/)(test|spec)\/|_(test|spec)\.rb$/.test(path);
