import type { Channel, Value, Wires } from '@crg/core';

/** A file under `config/`, by its path there with dots. */
const CONFIG: Channel = { name: 'laravel config', kind: 'DEPENDS_ON', isExclusive: true };
export const CONFIG_FILE = /(?:^|\/)config\/([\w/-]+)\.php$/;

export const provideConfig = (_: Value, w: Wires): void =>
  w.provide(CONFIG, CONFIG_FILE.exec(w.file)![1].replaceAll('/', '.'));

/** Any start of a key such as `services.mail.host` may be the file. */
export function readConfig(call: Value, w: Wires): void {
  const key = call.arg(0, 'key');
  const start = key.kind === 'text' ? /^[\w-]+(\.[\w-]+)*(?=\.|$)/.exec(key.pattern)?.[0] : undefined;
  start?.split('.').forEach((_, at, parts) => w.use(CONFIG, parts.slice(0, at + 1).join('.')));
}
