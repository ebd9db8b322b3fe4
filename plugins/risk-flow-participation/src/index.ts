import { counted, FLOWS, type Plugin, PLUGIN_API_VERSION, type RiskFactor } from '@crg/core';

const defaults = { cap: 0.25, fallback_weight: 0.05 };

const flowParticipation: RiskFactor<typeof defaults> = {
  id: 'flow-participation',
  needs: [FLOWS],
  defaults,
  async assess(symbol, { analysis, settings }) {
    const flows = await analysis(FLOWS);
    const entries = flows.entriesOf([symbol]);
    const sumUpToCap = (mayUnderstate: boolean): number =>
      entries.reduce(
        (sum, entry) => (sum < settings.cap ? sum + flows.flow(entry, mayUnderstate).criticality : sum),
        0,
      );
    const least = sumUpToCap(true);
    const criticality = least >= settings.cap ? least : sumUpToCap(false);
    const value = entries.length;
    return {
      value,
      score: Math.min(criticality || settings.fallback_weight * value, settings.cap),
      reason: `in ${counted(value, 'flow')}`,
    };
  },
};

const plugin: Plugin = {
  name: '@crg/risk-flow-participation',
  apiVersion: PLUGIN_API_VERSION,
  riskFactors: [flowParticipation],
};
export default plugin;
