import { posix } from 'node:path';
import { ancestorsOf, UNKNOWN, type Framework, type Value, type Wires } from '@crg/core';

function sprintf({ args }: Value): string | undefined {
  let next = 1;
  return args[0]?.pattern.replace(/%%|%[-+#\d.]*(?:\[(\d+)\])?[a-zA-Z]/g, (whole, position?: string) => {
    if (position) next = Number(position);
    return whole === '%%' ? '%' : args[next++]?.pattern || UNKNOWN;
  });
}

/** A test runs in its package's folder, and a program in one of those around it. */
export function dependOnFile({ pattern }: Value, w: Wires): void {
  if (!/^[\w.]/.test(pattern) || !/[^\W_]/.test(pattern)) return;
  const folders = ancestorsOf(w.file).slice(0, w.file.endsWith('_test.go') ? 1 : undefined);
  w.depend(folders.map((folder) => posix.join(folder, pattern.replace(/\*+/g, UNKNOWN))));
}

function embed(directive: Value, _: Value, w: Wires): void {
  for (const { pattern } of directive.args) {
    const path = `/${posix.join(posix.dirname(w.file), pattern.replace(/^all:/, '').replace(/\*|\?|\[.*?\]/g, UNKNOWN))}`;
    // A pattern takes the files that it matches, and all that lies in the folders that it matches.
    w.depend(path);
    w.depend(`${path}/`);
  }
}

const TEMPLATE = /\.(tmpl|gohtml|gotmpl)$|(^|\/)(templates?|views)\/.*\.html$/;

/** `{{ .User.Name }}` may run any exported method of those names. */
function readTemplate(text: string, w: Wires): void {
  for (const [action] of text.matchAll(/\{\{[^{}]*/g))
    for (const [name] of action.matchAll(/(?<=\.)\p{Lu}\w*/gu)) w.mayCall(name);
}

export const standardLibrary: Framework = {
  id: 'go-standard-library',
  families: ['go'],
  texts: {
    'fmt.Sprintf()': sprintf,
    '{path,path/filepath}.Join() net/url.JoinPath()': ({ args }) =>
      args
        .map(({ pattern }) => pattern)
        .join('/')
        .replace(/(?<!:)\/{2,}/g, '/'),
  },
  files: [{ matches: (path) => TEMPLATE.test(path), wire: readTemplate }],
  decorators: { 'go:embed': embed },
  calls: {
    'os.{ReadFile,Open} io/ioutil.ReadFile': (call, w) => dependOnFile(call.arg(0), w),
    '{html,text}/template{,.New(),.New().Funcs(),.Template()}.Parse{Files,Glob}': ({ args }, w) =>
      args.forEach((path) => dependOnFile(path, w)),
  },
};
