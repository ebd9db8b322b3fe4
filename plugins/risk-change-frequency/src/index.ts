import { counted, type Plugin, PLUGIN_API_VERSION, type RiskFactor } from '@crg/core';

const defaults = { days: 90, saturation: 10, cap: 0.15 };

const changeFrequency: RiskFactor<typeof defaults> = {
  id: 'change-frequency',
  defaults,
  optIn: true,
  async assess(symbol, { commitsTo, settings }) {
    const value = await commitsTo(symbol.file_path, settings.days);
    const score = value && settings.cap * Math.min(value / settings.saturation, 1);
    return { value, score, reason: `${counted(value, 'commit')} to its file in ${counted(settings.days, 'day')}` };
  },
};

const plugin: Plugin = {
  name: '@crg/risk-change-frequency',
  apiVersion: PLUGIN_API_VERSION,
  riskFactors: [changeFrequency],
};
export default plugin;
