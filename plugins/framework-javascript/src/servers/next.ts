import { posix } from 'node:path';
import { ancestorsOf, type Framework, type Value, type Wires } from '@crg/core';
import { declares, FAMILIES, moduleAt, textsIn } from '../project.js';

const METHODS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE', 'HEAD', 'OPTIONS'];
/** The exports that run when a page is rendered. */
const RENDERING = [
  ...['default', 'generateMetadata', 'generateViewport', 'generateStaticParams'],
  ...['getServerSideProps', 'getStaticProps', 'getStaticPaths'],
];
const OTHER_EXPORTS = ['generateSitemaps', 'generateImageMetadata', 'reportWebVitals', 'register', 'onRequestError'];
const AROUND_PAGES = ['layout', 'template', 'loading', 'error', 'not-found'];
const SPECIAL = new Set([
  ...AROUND_PAGES,
  ...['page', 'route', 'default', 'global-error', 'global-not-found', 'forbidden', 'unauthorized'],
  ...['sitemap', 'robots', 'manifest', 'icon', 'apple-icon', 'opengraph-image', 'twitter-image'],
]);

interface Site {
  /** The folder of the application, and that of its `app` and `pages`. */
  root: string;
  sources: string;
  /** The parts of the file's path below `sources`, without the extension. */
  parts: string[];
}

function siteOf(w: Wires): Site | undefined {
  const has = (folder: string, name: string): boolean => w.project.has(posix.join(folder, name));
  const hasConfig = (folder: string): boolean => ['js', 'mjs', 'ts'].some((end) => has(folder, `next.config.${end}`));
  const root = ancestorsOf(w.file).find((folder) => has(folder, 'package.json') || hasConfig(folder));
  if (root === undefined || !(hasConfig(root) || declares('next', root, w)) || w.isTest) return undefined;
  const parts = w.file
    .replace(/\.\w+$/, '')
    .slice(root ? root.length + 1 : 0)
    .split('/');
  return { root, sources: posix.join(root, parts[0] === 'src' ? parts.shift()! : ''), parts };
}

const exportsOf = (module: Value, names: readonly string[]): Value[] =>
  names.map((name) => module.get(name)).filter(({ exists }) => exists);

function route({ root }: Site, method: string, folders: string[], handlers: Value[], around: Value[], w: Wires): void {
  // Groups and slots are no part of the path.
  const path = `/${folders.filter((name) => !/^(\(.*\)|@.*)$/.test(name)).join('/')}`;
  const middleware = around.flatMap((module) => exportsOf(module, RENDERING));
  const at = handlers[0]?.file === w.file ? handlers[0] : undefined;
  if (handlers.length > 0) w.route({ router: `next ${root}`, method, path, handlers, middleware, at });
}

function readApp(module: Value, site: Site, w: Wires): void {
  const [folders, name] = [site.parts.slice(1, -1), site.parts.at(-1)!];
  // A private folder has no routes, and an intercepting one shows those of another.
  if (folders.some((folder) => /^(_|\(\.+\))/.test(folder))) return;
  for (const method of name === 'route' ? METHODS : []) {
    const handlers = exportsOf(module, [method]);
    handlers.forEach((handler) => w.entry(handler));
    route(site, method, folders, handlers, [], w);
  }
  if (name !== 'page') return;
  const around = ['', ...folders].flatMap((_, depth) =>
    AROUND_PAGES.map((file) => moduleAt(posix.join(site.sources, 'app', ...folders.slice(0, depth), file), w)),
  );
  route(site, 'GET', folders, exportsOf(module, RENDERING), around, w);
}

function readPages(module: Value, site: Site, w: Wires): void {
  const parts = site.parts.slice(1, site.parts.at(-1) === 'index' ? -1 : undefined);
  if (/^_(app|document|error)$/.test(parts[0]) || !module.get('default').exists) return;
  const isApi = parts[0] === 'api';
  const around = isApi ? [] : ['_app', '_document'].map((file) => moduleAt(`${site.sources}/pages/${file}`, w));
  route(site, isApi ? 'ANY' : 'GET', parts, exportsOf(module, RENDERING), around, w);
}

function readMiddleware(module: Value, { root }: Site, w: Wires): void {
  const handlers = exportsOf(module, ['middleware', 'proxy', 'default']);
  handlers.forEach((handler) => w.entry(handler));
  const { items } = module.get('config').get('matcher');
  const matchers = items.flatMap((one) => textsIn(one.kind === 'map' ? one.get('source') : one));
  for (const matcher of matchers.length > 0 ? matchers : ['']) {
    const [path] = matcher.split(/[(\uE000]/);
    // `/((?!api|static).*)` is all but these.
    const excluded = /\(\?!([^)]*)\)/.exec(matcher)?.[1].split('|') ?? [];
    const except = excluded.filter((one) => /^[\w/-]+$/.test(one)).map((one) => ({ path: posix.join(path, one, '*') }));
    w.middleware(`next ${root}`, handlers, { path, except });
  }
}

/** Plugins wrap the config: `withMDX(config)`. */
const unwrapped = (config: Value): Value => (config.kind === 'outside' ? unwrapped(config.arg(0)) : config);

function read(module: Value, w: Wires): void {
  const site = siteOf(w);
  if (!site) return;
  const [first] = site.parts;
  if (first === 'next.config')
    return w.router(`next ${site.root}`, { prefix: unwrapped(module.get('default')).get('basePath').text });
  if (first === 'middleware' || first === 'proxy')
    return site.parts.length > 1 ? undefined : readMiddleware(module, site, w);
  if (first === 'app' ? !SPECIAL.has(site.parts.at(-1)!) : !/^(pages|instrumentation.*|mdx-components)$/.test(first))
    return;
  for (const exported of exportsOf(module, [...RENDERING, ...OTHER_EXPORTS, 'useMDXComponents'])) w.entry(exported);
  if (first === 'app') readApp(module, site, w);
  if (first === 'pages') readPages(module, site, w);
}

export const next: Framework = {
  id: 'next',
  families: FAMILIES,
  routeOrder: 'specific',
  modules: [[/(^|\/)((app|pages)\/|(middleware|proxy|instrumentation[\w-]*|mdx-components|next\.config)\.\w+$)/, read]],
};
