import { UNKNOWN, type Framework, type Value } from '@crg/core';

function format(call: Value): string {
  let next = 0;
  return call.receiver.pattern.replace(/\{\{|\}\}|\{([^{}]*)\}/g, (whole, field?: string) => {
    if (field === undefined) return whole[0];
    const name = field.replace(/[!:].*/, '');
    return call.arg(name === '' ? next++ : /^\d+$/.test(name) ? Number(name) : name).pattern || UNKNOWN;
  });
}

function interpolate(call: Value): string {
  const items = [...call.arg(0).items];
  return call.receiver.pattern.replace(/%%|%(?:\((\w+)\))?[-\d.]*[a-z]/g, (whole, key?: string) =>
    whole === '%%' ? '%' : (key ? call.arg(0).get(key) : items.shift())?.pattern || UNKNOWN,
  );
}

function strip({ receiver, method, args }: Value): string {
  const characters = [...(args.length > 0 ? args[0].pattern : ' ')];
  const text = [...receiver.pattern];
  const isKept = (character: string): boolean => !characters.includes(character);
  return text
    .slice(
      method === 'rstrip' ? 0 : text.findIndex(isKept),
      method === 'lstrip' ? undefined : text.findLastIndex(isKept) + 1,
    )
    .join('');
}

/** How the standard library builds texts. */
export const texts: Framework = {
  id: 'python-texts',
  families: ['python'],
  texts: {
    'text.format()': format,
    'text.%()': interpolate,
    'text.{,l,r}strip()': strip,
    'text.value': ({ receiver }) => receiver.pattern,
    'str()': (call) => call.arg(0).pattern,
    'os.{getenv,environ.get}()': (call) => call.arg(1, 'default').text,
  },
};
