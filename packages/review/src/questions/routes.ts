import { compareText, counted, CrgError, type GraphNode } from '@crg/core';
import type { Route } from '@crg/linker';
import { more } from '@crg/reports';
import { answer, capped, distinctSorted, LIST_LIMIT } from '../answers/records.js';
import { handlersOf, sendersTo, unreadRoutesWarning } from '../answers/routes.js';
import { routesAt } from '../answers/urls.js';
import { nameOfRoute } from '../change/wiring.js';
import { skippedWarning } from '../impact/scope.js';
import type { Inquiry } from '../repository/inquiry.js';
import { detailLevel, limit, question, text } from './question.js';

const URL_LENGTH = 2000;
/** How many senders of each kind a route lists. */
const SENDERS = 20;

const byPath = (a: Route, b: Route): number =>
  compareText(a.path.shown, b.path.shown) || compareText(nameOfRoute(a), nameOfRoute(b));

/** With one argument, it is the path if it looks like one. */
function chosen({ snapshot }: Inquiry, first = '', second?: string): readonly Route[] {
  const isPath = second === undefined && !/^[a-z]*$/i.test(first);
  const [method, url] = [(isPath ? '' : first.toUpperCase()) || 'ANY', isPath ? first : second];
  if (url !== undefined && url.length > URL_LENGTH)
    throw new CrgError(`The path is longer than ${URL_LENGTH} characters.`, 'usage');
  if (url !== undefined) return routesAt(snapshot, method, url);
  return snapshot.linker.routes.filter(
    ({ isTest, wire }) => !isTest && [method, wire.method].some((one) => one === 'ANY' || method === wire.method),
  );
}

function withHandler(route: string, handlers: readonly string[]): string {
  const handler = handlers.find((one) => one.includes('::'))?.replace(/^.*?::/, '');
  return handler ? `${route} → ${handler}` : route;
}

export const routes = question({
  command: 'routes',
  tool: 'list_routes_tool',
  description:
    'The HTTP routes, or those that a path fits, with their handlers and the code and tests that request them.',
  params: {
    method: text('GET, POST and so on', { positional: true }),
    path: text('A path or URL, as a client would send it', { positional: true }),
    maxResults: limit(LIST_LIMIT),
    detailLevel: detailLevel(),
  },
  async run(inquiry, args) {
    const { graph } = inquiry;
    const found = [...chosen(inquiry, args.method, args.path)].sort(byPath);
    const records = found.slice(0, args.maxResults).map((route) => {
      const node = graph.node(nameOfRoute(route))!;
      const handlers = handlersOf(route);
      const run = graph.edgesFrom(node).filter(({ kind }) => kind === 'ROUTES_TO');
      const senders = (isTest: boolean): string[] =>
        sendersTo(graph, node).flatMap((sender: GraphNode) => (sender.is_test === isTest ? sender.qualified_name : []));
      return {
        name: route.name,
        qualified_name: node.qualified_name,
        method: route.wire.method,
        path: route.path.shown,
        file_path: node.file_path,
        line: node.line_start,
        names: [...route.aliases].sort(compareText),
        handlers,
        middleware: distinctSorted(run.map(({ target }) => target.qualified_name)).filter(
          (name) => !handlers.includes(name),
        ),
        ...capped('requests', senders(false), SENDERS),
        ...capped('tests', senders(true), SENDERS),
      };
    });
    return answer(`${counted(found.length, 'route')}.`, {
      routes: records,
      routes_total: found.length,
      warnings: [...unreadRoutesWarning(inquiry), ...skippedWarning(inquiry)],
    });
  },
  text: ({ summary, routes: found, routes_total, warnings }) => [
    summary,
    ...found.map(({ name, handlers, file_path, line, requests_total, tests_total }) => {
      const senders = [
        requests_total > 0 ? counted(requests_total, 'sender') : '',
        counted(tests_total, 'test'),
      ].filter(Boolean);
      return `  ${withHandler(name, handlers)}  ${file_path}:${line}  (${senders.join(', ')})`;
    }),
    ...more(routes_total, found.length),
    ...warnings,
  ],
  compact: ({ routes: found, routes_total: total }) => ({
    lists: {
      routes: {
        entries: found.map((one) => ({
          name: withHandler(one.name, one.handlers),
          file: one.file_path,
          lines: [one.line],
        })),
        total,
      },
    },
  }),
  cuts: ['routes'],
});
