import { CHANNELS } from '@crg/core';

const rows = (text) => text.split('\n').map((line) => line.split(' '));

/** One of each kind of wire that is not a route. */
export const toyFramework = {
  id: 'toy',
  families: ['python'],
  requires: ['toy'],
  calls: {
    render: (call, w) => w.use(CHANNELS.template, call.arg(0).pattern),
    load: (call, w) => w.depend(call.arg(0).pattern),
    send: (call, w) => w.use(CHANNELS.event, call.arg(0).id),
    listen: (call, w) => w.provide(CHANNELS.event, call.arg(0).id, call.arg(1)),
  },
  files: [
    {
      matches: (path) => path.endsWith('.tpl'),
      wire(text, w) {
        w.provide(CHANNELS.template, w.file.replace(/.*\//, ''));
        for (const [verb, name] of rows(text)) {
          if (verb === 'include') w.use(CHANNELS.template, name);
          if (verb === 'link') w.request({ method: 'GET', url: name, isLink: true });
          if (verb === 'run') w.edge('REFERENCES', w.named(name, 'python'));
        }
      },
    },
  ],
};

export const toyManifests = {
  id: 'toy-manifests',
  files: [
    {
      matches: (path) => path.endsWith('toy.deps'),
      wire: (text, w) =>
        rows(text).forEach(([name, version]) => w.package({ name, version, family: 'python', imports: [name] })),
    },
  ],
};
