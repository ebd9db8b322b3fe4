import { ancestorsOf, byQualifiedName, type Graph, type GraphNode, TEST_REACH } from '@crg/core';
import type { Route } from '@crg/linker';
import type { AffectedRoute } from '@crg/reports';
import { nameOfRoute } from '../change/wiring.js';
import type { Seeds } from '../impact/blast-radius.js';
import { isWithin, type Inquiry } from '../repository/inquiry.js';

export const handlersOf = ({ wire }: Route): string[] =>
  wire.handlers.ends.map(({ file, name }) => (name ? `${file}::${name}` : file));

/** The routes of the head, by the qualified names of their nodes. */
export const routesByName = ({ snapshot }: Inquiry): Map<string, Route> =>
  new Map(snapshot.linker.routes.map((route) => [nameOfRoute(route), route]));

/** Well-known routers that no built-in plugin reads. */
const UNREAD_ROUTERS = new Set(
  `actix-web axum rocket warp symfony/framework-bundle slim/slim sinatra grape tornado sanic litestar falcon
  github.com/gorilla/mux github.com/gofiber/fiber/v2 github.com/gofiber/fiber/v3 github.com/julienschmidt/httprouter
  @trpc/server @hapi/hapi @sveltejs/kit nuxt @remix-run/node @react-router/node io.ktor:ktor-server-core
  io.ktor:ktor-server-core-jvm io.javalin:javalin com.sparkjava:spark-core io.vertx:vertx-web io.dropwizard:dropwizard-core
  io.micronaut:micronaut-http-server-netty io.quarkus:quarkus-rest io.quarkus:quarkus-resteasy
  jakarta.ws.rs:jakarta.ws.rs-api javax.ws.rs:javax.ws.rs-api org.glassfish.jersey.containers:jersey-container-servlet
  bottle pyramid cherrypy elysia restify @adonisjs/core cakephp/cakephp yiisoft/yii2
  roda hanami poem FastEndpoints`.split(/\s+/),
);

/** Says so if a project declares one of those and shows no route, lest that be taken for none. */
export function unreadRoutesWarning({ snapshot: { linker } }: Inquiry): string[] {
  const hasRoutes = (folder: string): boolean => linker.routes.some(({ wire }) => isWithin(wire.file, folder));
  const unread = linker.packages.filter(
    ({ name, file }) => UNREAD_ROUTERS.has(name) && !hasRoutes(ancestorsOf(file)[0]),
  );
  const names = [...new Set(unread.map(({ name }) => name))].sort();
  return names.length > 0 ? [`The routes of ${names.join(', ')} are unknown: no plugin reads them.`] : [];
}

/** The code and templates that request a Route or link to it. */
export const sendersTo = (graph: Graph, route: GraphNode): GraphNode[] =>
  [...new Set(graph.edgesInto(route).map(({ source }) => source))]
    .filter(({ kind }) => kind !== 'Route')
    .sort(byQualifiedName);

/** The Routes that were added or changed, or that reach a seed, nearest first. */
export async function affectedRoutes(
  inquiry: Inquiry,
  { present, deleted = [], rewired = [] }: Seeds,
): Promise<AffectedRoute[]> {
  if (inquiry.snapshot.linker.routes.length === 0) return [];
  const reach = await inquiry.contextFor(deleted[0]?.graph ?? inquiry.graph).analysis(TEST_REACH);
  const routes = routesByName(inquiry);
  const seeds = [...present, ...[...deleted, ...rewired].map(({ node }) => node)].filter(({ is_test }) => !is_test);
  return (reach.routesOf?.(seeds) ?? [])
    .filter(({ route }) => !route.is_test && routes.has(route.qualified_name))
    .map(({ route: { name, qualified_name, file_path, line_start }, distance }) => ({
      name,
      qualified_name,
      file_path,
      line: line_start,
      handlers: handlersOf(routes.get(qualified_name)!),
      distance,
    }));
}
