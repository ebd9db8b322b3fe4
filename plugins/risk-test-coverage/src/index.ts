import { counted, type Plugin, PLUGIN_API_VERSION, type RiskFactor, TEST_REACH } from '@crg/core';

const defaults = { untested: 0.3, relief: 0.25, saturation: 5 };

const testCoverage: RiskFactor<typeof defaults> = {
  id: 'test-coverage',
  needs: [TEST_REACH],
  defaults,
  async assess(symbol, { analysis, settings, didRun }) {
    const enough = Math.max(1, settings.saturation);
    if (didRun === false)
      return { value: 0, score: Math.max(0, settings.untested), reason: 'no test ran its changed lines' };
    const value = Math.max((await analysis(TEST_REACH)).count(symbol, Math.ceil(enough)), didRun ? 1 : 0);
    const score = Math.max(0, settings.untested - settings.relief * Math.min(value / enough, 1));
    return {
      value,
      score,
      reason: value ? `reached by ${counted(value, 'test')}${value >= enough ? ' or more' : ''}` : 'no test reaches it',
    };
  },
};

const plugin: Plugin = { name: '@crg/risk-test-coverage', apiVersion: PLUGIN_API_VERSION, riskFactors: [testCoverage] };
export default plugin;
