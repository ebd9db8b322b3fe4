/** A long symbol is harder to review, so it scores more. */
const length = {
  id: 'PLUGIN_NAME',
  // Users can set these under `factors` in crg.config.json.
  defaults: { lines: 100, cap: 0.1 },
  assess(symbol, { settings }) {
    const value = symbol.line_end - symbol.line_start + 1;
    const score = settings.cap * Math.min(value / settings.lines, 1);
    return { value, score, reason: `${value} ${value === 1 ? 'line' : 'lines'} long` };
  },
};

export default { name: 'PLUGIN_NAME', apiVersion: 1, riskFactors: [length] };
