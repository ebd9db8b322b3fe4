import { HTTP_METHODS, pathOfRoute, UNKNOWN, type Framework, type Value, type Wires } from '@crg/core';
import { blade, provideComponent, render } from './blade.js';
import { facade, methodsOf, textsOf } from './common.js';
import { CONFIG_FILE, provideConfig, readConfig } from './config.js';
import { FOUND_FILE, hookRules, markAll, markFound, observe, readModel, RELATIONS } from './hooks.js';
import {
  discoverListeners,
  readClosureCommand,
  readCommand,
  readDispatch,
  readEventProvider,
  readListen,
  runCommand,
} from './messages.js';
import { MIDDLEWARE_WORDS } from './middleware.js';
import { ATTRIBUTES, BASE, readInclusion, readResource, readRoute, readRouting, ROUTE_WORDS } from './routes.js';

const NAMED_ROUTE = `route to_route {redirect(),${facade('Redirect')},${facade('URL')}}.{route,signedRoute,temporarySignedRoute}`;
const SET_UP = `{actingAs,be,from,followingRedirects,with{Header,Headers,Session,Cookie,Cookies,Token,BasicAuth,
  ServerVariables,Credentials,Middleware},without{Middleware,ExceptionHandling,Vite}}`.replace(/\s/g, '');

function readTestRequest(call: Value, w: Wires): void {
  const hasMethod = call.method === 'json' || call.method === 'call';
  const method = hasMethod ? call.arg(0).pattern : call.method.replace('Json', '');
  for (const url of w.isTest ? call.arg(hasMethod ? 1 : 0, 'uri').patterns : [])
    w.request({ method, url: url.replace(/^(?=\w)(?!\w+:)/, '/'), app: true });
}

/** A policy's method has the name of its ability. */
function checkAbility(call: Value, w: Wires): void {
  for (const name of textsOf([call.arg(0, 'ability', 'abilities')]))
    w.mayCall(name.replace(/-(\w)/g, (_, initial: string) => initial.toUpperCase()));
}

export const laravel: Framework = {
  id: 'laravel',
  families: ['php'],
  requires: ['laravel/framework', 'illuminate/support', 'illuminate/contracts', 'Illuminate'],
  aliases: {
    laravelRouter: `${facade('Route')} Illuminate.Routing.Router() laravelRouter.${ATTRIBUTES}()`,
    // In Pest's closures and in a trait of helpers, `$this` is the test case.
    laravelTest: `{Illuminate.Foundation.Testing,Orchestra.Testbench}.TestCase() $this Pest.Laravel.${SET_UP}() laravelTest.${SET_UP}()`,
  },
  keeps: `${ROUTE_WORDS} ${MIDDLEWARE_WORDS} ${RELATIONS}`,
  texts: {
    'base_path()': (call) => `${BASE}/${call.arg(0).pattern}`,
    'url()': (call) => call.arg(0).pattern.replace(/^\/?/, '/'),
    [NAMED_ROUTE.replace(/ |$/g, '() ')]: (call) => pathOfRoute(call.arg(0, 'name').pattern || UNKNOWN),
  },
  calls: {
    [`laravelRouter.{${HTTP_METHODS},any,match,view,redirect,permanentRedirect,fallback}`]: readRoute,
    'laravelRouter.{resource,apiResource,singleton,apiSingleton}{,s}': readResource,
    'laravelRouter.group require *.loadRoutesFrom': readInclusion,
    '*.withRouting': readRouting,
    [NAMED_ROUTE]: (call, w) =>
      w.request({ method: 'ANY', url: pathOfRoute(call.arg(0, 'name').pattern), isLink: true }),
    'url redirect': (call, w) =>
      call.arg(0).exists && w.request({ method: 'ANY', url: call.arg(0).pattern, isLink: true }),
    [`{laravelTest,Pest.Laravel}.{${HTTP_METHODS}{,Json},json,call}`]: readTestRequest,
    [`*.{authorize,can,cannot,cant,canAny} ${facade('Gate')}.{allows,denies,check,any,none,inspect}`]: checkAbility,
    [`view ${facade('View')}.{make,first} {response(),laravelTest}.view
      Illuminate.{Mail.Mailable,Notifications.Messages.MailMessage}().{view,markdown}`]: (call, w) =>
      render(call.arg(0, 'view'), w),
    'Illuminate.Mail.Mailables.Content': (call, w) =>
      [call.arg(0, 'view'), call.arg('markdown'), call.arg('text')].forEach((name) => render(name, w)),
    [`event broadcast dispatch_sync *.dispatch{,Sync,Now,If,Unless,AfterResponse} ${facade('Bus')}.{chain,batch}
      {${facade('Schedule')},Illuminate.Console.Scheduling.Schedule()}.job`]: readDispatch,
    [`{${facade('Event')},Illuminate.{Contracts.,}Events.Dispatcher()}.listen`]: readListen,
    [`${facade('Artisan')}.command`]: readClosureCommand,
    [`${facade('Artisan')}.{call,queue} {laravelTest,Pest.Laravel}.artisan Illuminate.Console.Command().call{,Silently}
      {${facade('Schedule')},Illuminate.Console.Scheduling.Schedule()}.command`]: runCommand,
    [`config {${facade('Config')},config(),Illuminate.{Contracts.,}Config.Repository()}.{get,has,string,integer,float,boolean,array}`]:
      readConfig,
    '*.observe': (call, w) => observe(call.receiver, call.arg(0), w),
  },
  decorators: {
    'Illuminate.Container.Attributes.Config': (call, _, w) => readConfig(call, w),
    'Illuminate.Database.Eloquent.Attributes.ObservedBy': (call, model, w) => observe(model, call.arg(0), w),
  },
  classes: {
    ...hookRules,
    'Illuminate.Database.Eloquent.{Model,Relations.Pivot} Illuminate.Foundation.Auth.User': readModel,
    'Illuminate.Console.Command': readCommand,
    'Illuminate.Foundation.Support.Providers.EventServiceProvider': readEventProvider,
    'Illuminate.Support.ServiceProvider Illuminate.Foundation.{Support.Providers.*,{Http,Console}.Kernel,Exceptions.Handler}':
      markAll,
    'Illuminate.Contracts.Queue.ShouldQueue': (job, w) =>
      methodsOf(job, /^(handle|failed)$/).forEach((method) => w.entry(method)),
    'Illuminate.View.Component': provideComponent(/^.*\/Components\//, 'components'),
    'Livewire.Component': provideComponent(/^.*\/Livewire\//, 'livewire'),
  },
  modules: [
    [/(^|\/)app\/Listeners\//, discoverListeners],
    [FOUND_FILE, markFound],
    [CONFIG_FILE, provideConfig],
  ],
  files: [blade],
};
