import { testsByProject, type Language } from '@crg/core';

export const isTestFile = (path: string): boolean =>
  !/(^|\/)(lib|app)\//.test(path.replace(/(^|\/)(test|spec)\/.*/, '')) &&
  /(^|\/)(test|spec)\/|_(test|spec)\.rb$/.test(path);

export const testCommands: Language['testCommands'] = (selection, project) =>
  testsByProject(selection, ['Gemfile'], project).flatMap(([folder, files]) => {
    const paths = files.map(({ file }) => `./${file}`);
    const specs = paths.filter((path) => path.endsWith('_spec.rb'));
    const others = paths.filter((path) => !specs.includes(path)).map((path) => ['ruby', '-Ilib', '-Itest', path]);
    return [...(specs.length > 0 ? [['rspec', ...specs]] : []), ...others].map((argv) => ({
      cwd: folder || undefined,
      argv: ['bundle', 'exec', ...argv],
    }));
  });
