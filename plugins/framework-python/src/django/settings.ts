import { type Channel, type Value, type Wires } from '@crg/core';
import { dotted, referTo, textsWithin, withMethods } from '../common.js';
import { serve, SITE } from './urls.js';

/** The code that a setting names, by the setting's name. */
export const SETTING: Channel = { name: 'django setting', kind: 'REFERENCES' };

/** The settings of a project, and the defaults of a reusable app. */
export const SETTINGS_FILE = /(^|\/)(\w*settings\w*(\/\w+)?|conf|defaults)\.py$/;

/** A setting itself, by its name. */
export const DEFINITION: Channel = { name: 'django setting definition', kind: 'REFERENCES' };
export const PROJECT_SETTINGS = /(^|\/)(?!app_)\w*settings\w*(\/\w+)?\.py$/;

/** What these name may run for any request. */
const AROUND_VIEWS = /^(MIDDLEWARE(_CLASSES)?|TEMPLATES|REST_FRAMEWORK|AUTHENTICATION_BACKENDS)$/;

const namedIn = (value: Value, w: Wires): Value[] =>
  textsWithin(value).flatMap(({ pattern }) => (/^\w+(\.\w+)+$/.test(pattern) ? withMethods(dotted(pattern, w)) : []));

function readSetting(name: string, value: Value, w: Wires): Value[] {
  if (name === 'ROOT_URLCONF') serve(value, w);
  const named = namedIn(value, w).filter(({ kind }) => kind !== 'module' && kind !== 'outside');
  if (named.length > 0) w.provide(SETTING, name, named);
  if (AROUND_VIEWS.test(name)) w.middleware(SITE, named);
  return named;
}

export function readSettings(module: Value, w: Wires): void {
  for (const member of module.members) {
    // django-configurations keeps them in classes.
    for (const setting of member.kind === 'class' ? member.members : [member]) {
      if (!/^[A-Z][A-Z\d_]+$/.test(setting.name)) continue;
      w.edge('REFERENCES', readSetting(setting.name, setting, w), setting);
      if (PROJECT_SETTINGS.test(w.file)) w.provide(DEFINITION, setting.name, undefined, setting);
    }
  }
}

/** `override_settings(...)` and `settings.configure(...)`. */
export function readOverrides(call: Value, w: Wires): void {
  for (const [name, value] of call.keywords) {
    if (name === 'ROOT_URLCONF') serve(value, w);
    else
      w.edge(
        'REFERENCES',
        w.isTest ? namedIn(value, w).filter(({ kind }) => kind !== 'module') : readSetting(name, value, w),
      );
  }
}

export function importString(call: Value, w: Wires): void {
  const name = call.arg(0, 'dotted_path');
  if (name.is('django.conf.settings.*')) w.use(SETTING, name.method);
  else referTo(name, w);
}
