import { posix } from 'node:path';
import { ancestorsOf, UNKNOWN, type Framework, type Value, type Wires } from '@crg/core';

const RESOURCES = '{importlib.resources,importlib_resources}';
const PATH = 'python.path';

const isKnown = (path: string): boolean => !path.startsWith(UNKNOWN);

function join(parts: readonly string[]): string {
  const start = Math.max(
    parts.findLastIndex((part) => part.startsWith('/')),
    0,
  );
  return parts.slice(start).filter(Boolean).join('/') || '.';
}

/** Above the root of the repository nothing is known. */
function parentOf(path: string, levels = 1): string {
  if (!path.startsWith('/'))
    return isKnown(path) && !path.includes(UNKNOWN) ? posix.join(path, '../'.repeat(levels)) : UNKNOWN;
  const parts = posix.normalize(path).split('/').filter(Boolean);
  return levels <= parts.length ? `/${parts.slice(0, parts.length - levels).join('/')}` : UNKNOWN;
}

/** The folder of the package that a resource is taken from. One that is named is left to be found from the file. */
function folderOf(anchor: Value, call: Value): string {
  if (!anchor.exists || anchor.is('__name__ __package__')) return parentOf(`/${call.file}`);
  return anchor.kind === 'module' && anchor.file ? parentOf(`/${anchor.file}`) : anchor.pattern.replaceAll('.', '/');
}

function pathOf(path: Value): string | undefined {
  const { method, receiver, args } = path;
  const given = args.map(({ pattern }) => pattern);
  switch (method) {
    case 'parent':
      return parentOf(receiver.pattern);
    case '[]':
      return /^\d+$/.test(given[0]) ? parentOf(receiver.receiver.pattern, Number(given[0]) + 1) : undefined;
    case 'with_name':
      return join([parentOf(receiver.pattern), ...given]);
    case 'with_suffix':
      return receiver.pattern.replace(/\.\w+$/, '') + given[0];
    case 'files':
      return folderOf(path.arg(0, 'anchor', 'package'), path);
    case 'resolve':
    case 'absolute':
      return receiver.pattern;
    case '/':
    case 'joinpath':
      return join([receiver.pattern, ...given]);
    default:
      return method.endsWith('Path') ? join(given) : undefined;
  }
}

/** A path from the working folder may start at any folder above the file. */
function read(path: string, w: Wires): void {
  if (path.startsWith('/')) w.depend(path);
  else if ((isKnown(path) && !path.split('/').at(-1)!.startsWith(UNKNOWN)) || /^\w+\//.test(path))
    w.depend(ancestorsOf(w.file).flatMap((folder) => [posix.join(folder, path), posix.join(folder, 'src', path)]));
}

/** To spell out a file beside the code is to use it, whichever library then reads it. */
function mention({ pattern }: Value, w: Wires): void {
  if (pattern.startsWith('/') && /\.\w+$/.test(pattern) && !/\.pyi?$/.test(pattern)) w.depend(pattern);
}

const isWriting = (mode: Value): boolean => /^[wax]/.test(mode.pattern);
const globbed = (pattern: string): string => pattern.replace(/\*\*.*/, '').replace(/[*?]+|\[.*?\]/g, UNKNOWN);

/** Files that are read by a path which can be worked out. */
export const paths: Framework = {
  id: 'python-paths',
  families: ['python'],
  aliases: {
    [PATH]: `pathlib.{,Pure}{,Posix}Path() ${RESOURCES}.files()
      ${PATH}.{parent,parents.[](),{/,joinpath,resolve,absolute,with_name,with_suffix}()}`,
  },
  texts: {
    [PATH]: pathOf,
    'os.path.join()': ({ args }) => join(args.map(({ pattern }) => pattern)),
    'os.path.dirname()': (call) => parentOf(call.arg(0).pattern),
    'os.{path.{abspath,realpath,normpath},fspath}()': (call) => call.arg(0).pattern,
    'os.{,path.}pardir': () => '..',
  },
  calls: {
    [`os.path.join pathlib.Path ${PATH}.{/,joinpath,with_name,with_suffix}`]: mention,
    'open {io,codecs,gzip,aiofiles}.open': (call, w) =>
      isWriting(call.arg(1, 'mode')) || read(call.arg(0, 'file').pattern, w),
    [`${PATH}.{open,read_text,read_bytes}`]: (call, w) =>
      (call.method === 'open' && isWriting(call.arg(0, 'mode'))) || read(call.receiver.pattern, w),
    [`${PATH}.{glob,rglob,iterdir}`]: (call, w) =>
      /\w/.test(call.receiver.pattern) &&
      read(`${call.receiver.pattern}/${call.method === 'glob' ? globbed(call.arg(0).pattern) : ''}`, w),
    'glob.{glob,iglob}': (call, w) => read(globbed(call.arg(0).pattern), w),
    [`${RESOURCES}.{{read,open}_{text,binary},path} pkgutil.get_data pkg_resources.resource_{string,stream,filename}`]:
      (call, w) => read(`${folderOf(call.arg(0), call)}/${call.arg(1).pattern}`, w),
  },
};
