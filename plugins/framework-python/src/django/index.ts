import { CHANNELS, HTTP_METHODS, pathOfRoute, type Channel, type Framework, type Value, type Wires } from '@crg/core';
import { linkTo, referTo, render, TEMPLATE_FUNCTION, withMethods } from '../common.js';
import { registerAdmin } from './admin.js';
import { hookRules } from './hooks.js';
import { connect, PLAIN_MODEL, readModel, referToModel, USER_MODEL, writeTo } from './models.js';
import {
  DEFINITION,
  importString,
  PROJECT_SETTINGS,
  readOverrides,
  readSettings,
  SETTING,
  SETTINGS_FILE,
} from './settings.js';
import { CONVERTER, readErrorView, readUrlPatterns, serve } from './urls.js';
import { readView } from './views.js';

const OWN_COMMANDS = `changepassword check clearsessions collectstatic compilemessages createcachetable createsuperuser
  dbshell dumpdata flush inspectdb loaddata makemessages makemigrations migrate runserver shell showmigrations
  squashmigrations startapp startproject test`.split(/\s+/);

/** A command that overrides one of Django's own may go without harm. */
const commandsFor = (name: string): Channel => ({
  name: 'Django command',
  kind: 'TRIGGERS',
  isRequired: !OWN_COMMANDS.includes(name),
});

const REVERSE = '{django.urls,django.urls.base,rest_framework.reverse}.reverse{,_lazy}';
const TEST_CASE = `django.test.{,testcases.}{,Simple,Transaction,LiveServer}TestCase()
  django.contrib.staticfiles.testing.StaticLiveServerTestCase()
  rest_framework.test.{API{,Simple,Transaction,LiveServer},URLPatterns}TestCase()`;
const AUTH_SIGNALS = 'django.contrib.auth.{,signals.}user_{logged_in,logged_out,login_failed}';

function readCommand(module: Value, w: Wires): void {
  const command = module.get('Command');
  const name = /(\w+)\.py$/.exec(w.file)![1];
  w.provide(commandsFor(name), name, withMethods(command));
  w.entry(command);
}

function addTag(registration: Value, target: Value, w: Wires): void {
  const isNamedFirst = /^(filter|tag)$/.test(registration.method);
  const name = registration.arg('name').text ?? (isNamedFirst ? registration.arg(0).text : undefined);
  w.provide(TEMPLATE_FUNCTION, name ?? target.name, target);
  if (registration.method === 'inclusion_tag') render(registration.arg(0, 'filename'), w);
  w.entry(target);
}

const signalAuth = (name: string, w: Wires): void => {
  for (const module of ['', 'signals.']) w.use(CHANNELS.event, `django.contrib.auth.${module}${name}`);
};

function logIn(_: Value, w: Wires): void {
  w.use(SETTING, 'AUTHENTICATION_BACKENDS');
  signalAuth('user_logged_in', w);
}

export const django: Framework = {
  id: 'django',
  families: ['python'],
  requires: ['django', 'djangorestframework', 'rest_framework', 'pytest-django'],
  loads: { settings: PROJECT_SETTINGS, others: /(^|\/)(admin|apps|models)(\/__init__)?\.py$/ },
  aliases: {
    'django.pattern': 'django.urls.{,conf.}{path,re_path}() django.conf.urls.{url,re_path}()',
    'django.admin': 'django.contrib.admin.{,sites.}{site,AdminSite()}',
    'django.tags': 'django.template.{,library.}Library()',
    'django.signal': `django.dispatch.{,dispatcher.}Signal() ${AUTH_SIGNALS}
      django.db.models.signals.{{pre,post}_{init,save,delete,migrate},m2m_changed}
      django.core.signals.{request_{started,finished},got_request_exception,setting_changed}`,
    'django.client': `django.test.{,client.}{,Async}Client() rest_framework.test.APIClient()
      injected:{,admin_,async_}client() ${TEST_CASE.replaceAll('()', '().{,async_}client')}`,
    'python.path': 'django.conf.settings.BASE_DIR',
  },
  texts: {
    [`${REVERSE}()`]: (call) => pathOfRoute(call.arg(0, 'viewname').pattern),
    'django.conf.settings.BASE_DIR': () => '.',
  },
  variables: { urlpatterns: readUrlPatterns, 'handler{400,403,404,500}': readErrorView },
  members: { 'django.conf.settings': (name, w) => w.use(DEFINITION, name) },
  modules: [
    [SETTINGS_FILE, readSettings],
    [/(^|\/)management\/commands\/[^\W_]\w*\.py$/, readCommand],
  ],
  classes: {
    ...hookRules,
    [`${PLAIN_MODEL} django.contrib.auth.{models,base_user}.Abstract{,Base}User`]: readModel,
    'django.views.* django.contrib.auth.views.* rest_framework.{views,generics,viewsets}.*': readView,
    'django.apps.{,config.}AppConfig django.db.migrations.{,migration.}Migration': (type, w) => w.entry(type),
  },
  calls: {
    [REVERSE]: (call, w) => call.arg(0, 'viewname').patterns.forEach((name) => linkTo(name, w)),
    'django.shortcuts.{redirect,resolve_url}'(call, w) {
      const { text = '' } = call.arg(0, 'to');
      if (text.startsWith('/')) w.request({ method: 'GET', url: text, isLink: true });
      else if (/^[\w:.-]+$/.test(text)) linkTo(text, w);
    },
    [`django.client.{${HTTP_METHODS},trace}`]: (call, w) =>
      call.arg(0, 'path').patterns.forEach((url) => w.request({ method: call.method, url, app: true })),
    [TEST_CASE.replaceAll('()', '().assertRedirects')](call, w) {
      const target = call.arg(1, 'expected_url');
      // It fetches the page, which is no reason to reach all routes where the URL cannot be read.
      if (call.arg(5, 'fetch_redirect_response').text?.toLowerCase() !== 'false' && /\w/.test(target.pattern))
        w.request({ method: 'GET', url: target.pattern, app: true });
    },
    'django.urls.{,converters.}register_converter': (call, w) =>
      w.provide(CONVERTER, call.arg(1, 'type_name').text, withMethods(call.arg(0, 'converter'))),
    'django.client.generic': (call, w) =>
      w.request({ method: call.arg(0, 'method').pattern, url: call.arg(1, 'path').pattern, app: true }),

    'django.shortcuts.render django.template.response.TemplateResponse': (call, w) =>
      render(call.arg(1, 'template_name', 'template'), w),
    'django.template.{loader.{render_to_string,get_template,select_template},response.SimpleTemplateResponse}': (
      call,
      w,
    ) => render(call.arg(0, 'template_name', 'template_name_list', 'template'), w),
    'django.tags.{filter,tag,simple_tag}'(call, w) {
      const target = call.args.find(({ kind }) => kind === 'function');
      if (target) addTag(call, target, w);
    },

    'django.signal.{,a}send{,_robust}': (call, w) => w.use(CHANNELS.event, call.receiver.id),
    'django.signal.connect': (call, w) => connect(call.receiver, call.arg(0, 'receiver'), call.arg(1, 'sender'), w),
    'django.db.models.{ForeignKey,OneToOneField,ManyToManyField}'(call, w) {
      for (const model of [call.arg(0, 'to'), call.arg('through')]) referToModel(model.text, w);
    },
    'django.apps.apps.get_model': (call, w) =>
      referToModel(
        call.args
          .slice(0, 2)
          .map(({ pattern }) => pattern)
          .join('.'),
        w,
      ),
    'django.contrib.auth.get_user_model'(_, w) {
      referToModel(USER_MODEL, w);
      writeTo(USER_MODEL, w);
    },
    'django.contrib.auth.{,a}authenticate': (_, w) => w.use(SETTING, 'AUTHENTICATION_BACKENDS'),
    'django.contrib.auth.{,a}login django.client.{,a}{,force_}login': logIn,
    'django.contrib.auth.{,a}logout django.client.{,a}logout': (_, w) => signalAuth('user_logged_out', w),
    'django.contrib.auth.password_validation.validate_password': (_, w) => w.use(SETTING, 'AUTH_PASSWORD_VALIDATORS'),

    'django.admin.register': (call, w) =>
      registerAdmin(call.arg(0, 'model_or_iterable').items, call.arg(1, 'admin_class'), w),
    'django.core.management.call_command': (call, w) => w.use(commandsFor(call.arg(0).pattern), call.arg(0).text),

    [`django.test.{,utils.}{override,modify}_settings django.conf.settings.configure ${TEST_CASE.replaceAll('()', '().settings')}`]:
      readOverrides,
    'pytest.mark.urls': (call, w) => serve(call.arg(0), w),
    'django.utils.module_loading.import_string': importString,
    // A reusable app keeps the defaults of its settings in code.
    'literal:dotted': (call, w) =>
      SETTINGS_FILE.test(w.file) && call.owner.kind !== 'module' && referTo(call.arg(0), w),
  },
  decorators: {
    'django.dispatch.{,dispatcher.}receiver': (call, target, w) =>
      connect(call.arg(0, 'signal'), target, call.arg('sender'), w),
    'django.contrib.admin.{,decorators.}register': (call, admin, w) => registerAdmin(call.args, admin, w),
    'django.tags.{filter,tag,simple_tag,simple_block_tag,inclusion_tag}': addTag,
    'django.core.checks.register': (_, check, w) => w.entry(check),
  },
  imports({ specifier, name }, w) {
    if (specifier === 'django.contrib.auth.models' && name === 'User') writeTo(USER_MODEL, w);
  },
};
