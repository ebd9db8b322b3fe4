import { posix } from 'node:path';
import { UNKNOWN, type Framework, type Value, type Wires } from '@crg/core';
import { FAMILIES, packageFolder } from '../project.js';

const PATH = '{,node:}path{,.posix}';
const FS = '{{,node:}fs{,.promises,/promises},fs-extra,graceful-fs}';
const URL = '{,url.,node:url.}URL';

const folderOf = ({ file }: Value): string => posix.dirname(`/${file}`);
const partsOf = ({ args }: Value): string[] => args.map(({ pattern }) => pattern);

/** `..` after an unknown part would make it look known. */
const normalized = (path: string): string => (/\uE000.*\/\.\.(\/|$)/.test(path) ? UNKNOWN : posix.normalize(path));

function resolved(call: Value): string {
  const parts = partsOf(call);
  return normalized(
    parts
      .slice(
        Math.max(
          parts.findLastIndex((part) => part.startsWith('/')),
          0,
        ),
      )
      .join('/'),
  );
}

function urlOf(call: Value): string {
  const [url = UNKNOWN, base] = partsOf(call);
  if (base === undefined || /^[a-z]+:/i.test(url) || url.startsWith(UNKNOWN)) return url;
  const [, host, path] = /^(\w+:\/\/[^/]*|\uE000)?(.*)$/s.exec(base)!;
  const whole = url.startsWith('/') ? url : normalized(`${path.replace(/[^/]*$/, '') || '/'}${url}`);
  return (host ?? '') + whole;
}

/** A relative path starts where the package's scripts run, or at the root. */
function read(paths: readonly string[], w: Wires): void {
  for (const path of paths.filter((one) => !one.startsWith(UNKNOWN) && !one.endsWith('/')))
    w.depend(path.startsWith('/') ? path : [posix.join(packageFolder(w), path), path]);
}

export const filePaths: Framework = {
  id: 'node-files',
  families: FAMILIES,
  texts: {
    __dirname: folderOf,
    __filename: ({ file }) => `/${file}`,
    'import.meta.dirname': ({ receiver }) => folderOf(receiver),
    'import.meta.{url,filename}': ({ receiver }) => `/${receiver.file}`,
    'process.cwd()': () => '.',
    'require.resolve()': (call) =>
      call.arg(0).pattern.startsWith('.') ? normalized(`${folderOf(call)}/${call.arg(0).pattern}`) : undefined,
    [`${PATH}.join()`]: (call) => normalized(partsOf(call).join('/')),
    [`${PATH}.resolve()`]: resolved,
    [`${PATH}.dirname()`]: (call) => normalized(`${call.arg(0).pattern}/..`).replace(/(?<=.)\/$/, ''),
    '{,node:}url.fileURLToPath()': (call) => call.arg(0).pattern,
    [`${URL}()`]: urlOf,
    [`${URL}().{href,pathname}`]: ({ receiver }) => receiver.pattern,
  },
  calls: {
    [`${FS}.{readFile,readFileSync,createReadStream,read{Json,JSON}{,Sync}} Deno.read{,Text}File{,Sync} *res.sendFile`]:
      (call, w) => read(call.arg(0).patterns, w),
    [`${FS}.readdir{,Sync}`](call, w) {
      const folder = call.arg(0).text;
      if (folder !== undefined && /\w/.test(folder)) read([posix.join(folder, UNKNOWN)], w);
    },
    // Bundlers take this to name an asset or a worker.
    [URL](call, w) {
      if (call.arg(1).is('import.meta.url')) read([call.pattern], w);
    },
  },
};
