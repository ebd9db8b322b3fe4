import { counted, type Plugin, PLUGIN_API_VERSION, type RiskFactor } from '@crg/core';

const defaults = { divisor: 20, cap: 0.1 };

const callerCount: RiskFactor<typeof defaults> = {
  id: 'caller-count',
  defaults,
  assess(symbol, { graph, settings }) {
    const value = graph.callersOf(symbol).length;
    return {
      value,
      score: value && Math.min(value / settings.divisor, settings.cap),
      reason: counted(value, 'caller'),
    };
  },
};

const plugin: Plugin = { name: '@crg/risk-caller-count', apiVersion: PLUGIN_API_VERSION, riskFactors: [callerCount] };
export default plugin;
