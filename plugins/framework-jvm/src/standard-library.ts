import { posix } from 'node:path';
import { ancestorsOf, UNKNOWN, type Framework, type Value, type Wires } from '@crg/core';

const PATH = 'java.nio.file.{Path.of,Paths.get} java.io.File';

function format(template: Value, args: readonly Value[]): string {
  let next = 0;
  return template.pattern.replace(/%%|%(?:(\d+)\$)?[-\d.]*[a-zA-Z]/g, (whole, position?: string) =>
    whole === '%%' ? '%' : args[position ? Number(position) - 1 : next++]?.pattern || UNKNOWN,
  );
}

const joined = ({ args }: Value): string => args.map(({ pattern }) => pattern).join('/');

/** The folders of the class path that a file sees: those of its own source set, then the main ones. */
export function resourceFolders(file: string): string[] {
  const [, module = '', sourceSet = 'main'] = /^(.*\/)?src\/([^/]+)\//.exec(file) ?? [];
  return [...new Set([sourceSet, 'main'])].map((name) => `${module}src/${name}/resources`);
}

/** `name` may have a scheme, and stars. */
export function dependOnResource(name: string, w: Wires): void {
  const path = name
    .replace(/^classpath\*?:/, '')
    .replace(/\*\*.*/, '')
    .replaceAll('*', UNKNOWN)
    .replace(/^\//, '');
  if (/[^\W_]/.test(path) && !path.includes(':')) w.depend(resourceFolders(w.file).map((one) => `${one}/${path}`));
}

function dependOnClassResource(call: Value, w: Wires): void {
  const name = call.arg(0).pattern;
  const ownPackage = posix.dirname(w.file).replace(/^(.*\/)?src\/[^/]+\/[^/]+\/?/, '');
  if (/[^\W_]/.test(name)) dependOnResource(name.startsWith('/') ? name : posix.join(ownPackage, name), w);
}

/** Build tools run code in the folder of its module, which is one of those around it. */
function dependOnFile(call: Value, w: Wires): void {
  const path = joined(call);
  if (/^[\w.]/.test(path) && /\.\w+$/.test(path)) w.depend(ancestorsOf(w.file).map((one) => posix.join(one, path)));
}

export const standardLibrary: Framework = {
  id: 'jvm-standard-library',
  families: ['jvm'],
  texts: {
    'String.format()': ({ args }) => args[0] && format(args[0], args.slice(1)),
    'text.{format,formatted}()': ({ receiver, args }) => format(receiver, args),
    'java.net.URI{,.create}()': (call) => call.arg(0).pattern,
  },
  calls: {
    'Class.getResource{,AsStream}': dependOnClassResource,
    'ClassLoader.get{,System}Resource{,AsStream}': (call, w) => dependOnResource(call.arg(0).pattern, w),
    [PATH]: dependOnFile,
  },
};
