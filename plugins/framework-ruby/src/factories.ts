import type { Channel, Framework, Value, Wires } from '@crg/core';
import { optionsOf, referToClass, textsOf } from './common.js';

const FACTORY: Channel = { name: 'ruby factory', kind: 'REFERENCES' };

/** A factory is no node, so its file stands for it. */
function readFactory(call: Value, w: Wires): void {
  const [name, options] = [call.arg(0).text, optionsOf(call)];
  if (!name) return;
  for (const key of [name, ...textsOf([call.arg('aliases')])]) w.provide(FACTORY, key);
  const parent = options.get('parent') ?? options.get('from');
  const model = options.get('class') ?? options.get('class_name');
  if (parent) w.use(FACTORY, parent.text);
  if (model ? model.text : !parent && call.around.method !== 'factory') referToClass(model?.text ?? name, w);
}

function useFactory(call: Value, w: Wires): void {
  const named = optionsOf(call).get('factory') ?? call.args.find(({ text }) => text && !/^\d+$/.test(text));
  if (w.isTest) w.use(FACTORY, named?.items[0]?.text);
}

export const factories: Framework = {
  id: 'ruby-factories',
  families: ['ruby'],
  requires: ['factory_bot', 'factory_bot_rails', 'factory_girl', 'factory_girl_rails', 'fabrication'],
  calls: {
    'factory Fabricator': readFactory,
    [`{,FactoryBot.,FactoryGirl.}{create,build,build_stubbed,attributes_for}{,_list,_pair} association
      Fabricate Fabricate.{build,times,build_times,attributes_for}`]: useFactory,
  },
};
