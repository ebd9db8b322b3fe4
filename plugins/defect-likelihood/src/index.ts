import { type DefectModel, type Plugin, PLUGIN_API_VERSION } from '@crg/core';

const fitted: DefectModel = {
  id: 'fitted',
  predict: async (edits, history) => (await import('./model.js')).predict(edits, history),
};

const plugin: Plugin = { name: '@crg/defect-likelihood', apiVersion: PLUGIN_API_VERSION, defectModels: [fitted] };
export default plugin;
