import type { Channel } from './framework.js';

/** The channels that several frameworks share. A plugin may make its own. */
export const CHANNELS = {
  /** By the name under which code renders it: its path below the folder of templates. */
  template: { name: 'template', kind: 'DEPENDS_ON', isExclusive: true, isRequired: true },
  /** By the `id` of the event's class or object, or by a name with the framework's before it. */
  event: { name: 'event', kind: 'TRIGGERS' },
  /** A `.proto` file, by each end of its path without the extension: `api/v1/user`, `v1/user` and `user`. */
  proto: { name: 'proto', kind: 'DEPENDS_ON', isExclusive: true },
  /** A manifest provides the folder whose code it describes. */
  project: { name: 'project', kind: 'DEPENDS_ON' },
} as const satisfies Record<string, Channel>;

/** The methods of HTTP, as a part of a pattern: `client.${HTTP_METHODS}`. */
export const HTTP_METHODS = '{get,post,put,patch,delete,head,options}';
