import { type Plugin, PLUGIN_API_VERSION, type RiskFactor, type SecurityKeywords } from '@crg/core';
import { securityKeywords } from './keywords.js';

const defaults = { weight: 0.2 };

const securitySensitivity: RiskFactor<typeof defaults> = {
  id: 'security-sensitivity',
  defaults,
  async assess(symbol, { analysis, settings }) {
    const found = (await analysis<SecurityKeywords>('security-keywords')).in(symbol);
    if (found.length === 0) return { value: 0, score: 0, reason: 'no security keyword' };
    return { value: found.length, score: settings.weight, reason: `security keyword: ${found.join(', ')}` };
  },
};

const plugin: Plugin = {
  name: '@crg/risk-security-sensitivity',
  apiVersion: PLUGIN_API_VERSION,
  analyses: [securityKeywords],
  riskFactors: [securitySensitivity],
};
export default plugin;
