import { type Plugin, PLUGIN_API_VERSION, type RiskFactor, SECURITY_KEYWORDS } from '@crg/core';

const defaults = { weight: 0.2 };

const securitySensitivity: RiskFactor<typeof defaults> = {
  id: 'security-sensitivity',
  needs: [SECURITY_KEYWORDS],
  defaults,
  async assess(symbol, { analysis, settings }) {
    const found = (await analysis(SECURITY_KEYWORDS)).in(symbol);
    if (found.length === 0) return { value: 0, score: 0, reason: 'no security keyword' };
    return { value: found.length, score: settings.weight, reason: `security keyword: ${found.join(', ')}` };
  },
};

const plugin: Plugin = {
  name: '@crg/risk-security-sensitivity',
  apiVersion: PLUGIN_API_VERSION,
  riskFactors: [securitySensitivity],
};
export default plugin;
