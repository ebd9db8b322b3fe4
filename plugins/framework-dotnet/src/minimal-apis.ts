import type { Framework, Value, Wires } from '@crg/core';
import { actionRouter, APP, ASPNET, conventionalRouter, methodsOf } from './aspnet.js';

const MAP = 'Map{,Get,Post,Put,Patch,Delete,Methods}';
/** Methods that return the builder on which they are called. */
const CONVENTIONS =
  `{AddEndpointFilter{,Factory},AllowAnonymous,DisableAntiforgery,Require{Authorization,Cors,Host,RateLimiting},
With{Tags,Name,GroupName,Metadata,OpenApi,Summary,Description,DisplayName,ApiVersionSet},Produces{,Problem,ValidationProblem},
Accepts,CacheOutput,ExcludeFromDescription,{Has,MapTo}ApiVersion}`.replace(/\s/g, '');

const routerOf = (builder: Value): Value | string => (builder.is('aspnet.app') ? APP : builder);

/** An endpoint is a router of its own, since filters may be added to it later. */
function addEndpoint(call: Value, w: Wires): void {
  const handlers = call.arg('handler', 'requestDelegate', -1);
  // `Map` also branches the pipeline.
  if (call.method === 'Map' && handlers.parameters.some(({ name }) => /app|builder/i.test(name))) return;
  const verbs =
    call.method === 'MapMethods'
      ? call.arg(1).items.map((one) => one.text ?? one.name)
      : [call.method.slice(3) || 'ANY'];
  w.mount(routerOf(call.receiver), call);
  for (const method of verbs)
    w.route({ router: call, method, path: call.arg('pattern', 0).pattern.replace(/\/$/, ''), handlers });
}

function addMiddleware(call: Value, w: Wires): void {
  const types = [...call.typeArgs, ...call.args].map(({ type }) => type);
  const lambdas = call.args.filter(({ kind }) => kind === 'function');
  const router = call.method === 'AddEndpointFilter' ? call.receiver : APP;
  w.middleware(router, [...lambdas, ...types.flatMap((type) => methodsOf(type, /^Invoke(Async)?$/))]);
}

/** Reads the patterns that end in a controller and an action, as the default one does. */
function addConvention(pattern: string, w: Wires, area?: string): void {
  const [, before, controller, action] = /^(.*?)\{controller(?:=(\w+))?\}\/\{action(?:=(\w+))?\}/i.exec(pattern) ?? [];
  if (before === undefined) return;
  const hasArea = area !== undefined || /\{area\b/i.test(before);
  const prefix = before.replace(new RegExp(`(\\{area\\b[^}]*\\}|\\b${area?.replace(/\W/g, '') ?? '$.'})/$`, 'i'), '');
  w.mount(APP, conventionalRouter(hasArea), { prefix });
  if (controller && action && !hasArea) w.mount(APP, actionRouter('', controller, action), { prefix });
}

export const minimalApis: Framework = {
  ...ASPNET,
  id: 'aspnet-minimal-apis',
  aliases: {
    'aspnet.app': `WebApplication{(),.Create(),.Create{,Slim}Builder().Build(),Builder().Build()} IApplicationBuilder()
      aspnet.app.UseEndpoints(0)`,
    'aspnet.router':
      'aspnet.app {IEndpointRouteBuilder,RouteGroupBuilder}() aspnet.router.{MapGroup,NewVersionedApi}()',
    'aspnet.endpoint': `aspnet.router.${MAP}()`,
  },
  results: { [`aspnet.{router,endpoint}.${CONVENTIONS}`]: (call) => call.receiver },
  calls: {
    [`aspnet.router.${MAP}`]: addEndpoint,
    'aspnet.router.MapGroup': (call, w) =>
      w.mount(routerOf(call.receiver), call, { prefix: call.arg(0, 'prefix').pattern }),
    'aspnet.{router,endpoint}.AddEndpointFilter aspnet.app.Use{,Middleware}': addMiddleware,
    'aspnet.router.MapControllerRoute': (call, w) => addConvention(call.arg('pattern', 1).pattern, w),
    'aspnet.router.MapAreaControllerRoute': (call, w) =>
      addConvention(call.arg('pattern', 2).pattern, w, call.arg('areaName', 1).pattern),
    'aspnet.router.MapDefaultControllerRoute': (_, w) => addConvention('{controller=Home}/{action=Index}', w),
  },
};
