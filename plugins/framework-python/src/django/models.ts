import { CHANNELS, type Channel, type Value, type Wires } from '@crg/core';

/** By `app.model` in lower case. */
const MODEL: Channel = { name: 'django model', kind: 'REFERENCES', isExclusive: true };

const WRITES = 'django.db.models.signals.{{pre,post}_{init,save,delete},m2m_changed}';
export const PLAIN_MODEL = 'django.{db.models,db.models.base,contrib.gis.db.models}.Model';
export const USER_MODEL = 'AUTH_USER_MODEL';

/** By its id, since its `name` and `file` may be those of a variable that holds it. */
export const nameOf = (model: Value): string => /\w*$/.exec(model.id ?? '')![0].toLowerCase();

export function appOf(model: Value): string {
  const parts = (model.id ?? '').replace(/\.py::.*/, '').split('/');
  const folder = parts[(parts.includes('models') ? parts.lastIndexOf('models') : parts.length - 1) - 1];
  return model.get('Meta').get('app_label').text ?? folder ?? '';
}

/** How the senders of a model's signals are known. Django's own user stands for whichever the settings name. */
function labelOf(model: Value): string {
  if (
    model.is(`django.contrib.auth.{get_user_model,models.User} django.conf.settings.${USER_MODEL}`) &&
    model.kind !== 'class'
  )
    return USER_MODEL;
  return (model.kind === 'class' ? `${appOf(model)}.${nameOf(model)}` : (model.text ?? model.id ?? '')).toLowerCase();
}

export const writeTo = (label: string, w: Wires): void => w.use(CHANNELS.event, `django model ${label}`);

export function readModel(model: Value, w: Wires): void {
  const label = labelOf(model);
  const labels = model.is('django.contrib.auth.{models,base_user}.Abstract{,Base}User') ? [label, USER_MODEL] : [label];
  for (const one of labels) w.provide(MODEL, one, model);
  for (const one of [...labels, 'any']) writeTo(one, w);
  w.entry(model);
  if (model.bases.every((base) => base.kind === 'class' || base.is(PLAIN_MODEL))) w.manages(model);
}

/** A model that is named by a text, with or without its app. */
export function referToModel(name: string | undefined, w: Wires): void {
  const app = /([^/]+)\/models(\.py$|\/)/.exec(w.file)?.[1];
  if (name) w.use(MODEL, name === USER_MODEL ? name : (name.includes('.') ? name : `${app}.${name}`).toLowerCase());
}

export function connect(signals: Value, receiver: Value, sender: Value, w: Wires): void {
  for (const signal of signals.items) {
    const key = signal.is(WRITES) ? `django model ${sender.exists ? labelOf(sender) : 'any'}` : signal.id;
    w.provide(CHANNELS.event, key, receiver);
  }
  w.entry(receiver);
}
