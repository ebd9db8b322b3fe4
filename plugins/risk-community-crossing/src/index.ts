import { COMMUNITIES, counted, type Plugin, PLUGIN_API_VERSION, type RiskFactor } from '@crg/core';

const defaults = { weight: 0.05, cap: 0.15 };

const communityCrossing: RiskFactor<typeof defaults> = {
  id: 'community-crossing',
  needs: [COMMUNITIES],
  defaults,
  async assess(symbol, { graph, analysis, settings }) {
    // A symbol has its file's community, so without callers in other files there is no need to find any.
    let outsiders = graph.callersOf(symbol).filter((caller) => caller.file_path !== symbol.file_path);
    if (outsiders.length > 0) {
      const communities = await analysis(COMMUNITIES);
      outsiders = outsiders.filter((caller) => communities.of(caller) !== communities.of(symbol));
    }
    const value = outsiders.length;
    return {
      value,
      score: Math.min(settings.weight * value, settings.cap),
      reason: `${counted(value, 'caller')} in another community`,
    };
  },
};

const plugin: Plugin = {
  name: '@crg/risk-community-crossing',
  apiVersion: PLUGIN_API_VERSION,
  riskFactors: [communityCrossing],
};
export default plugin;
