export const isTestFile = (path: string): boolean =>
  /(^|\/)([tT]ests?|unit_?tests?)\/|(^|\/)test_[^/]*$|[_-](unit)?tests?\.\w+$|[a-z]Tests?\.\w+$/.test(path);
