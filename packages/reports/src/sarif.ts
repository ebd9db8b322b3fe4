import type { ScoredSymbol } from './findings.js';
import type { Material } from './material.js';
import { printable } from './output/text.js';
import type { BreakingChange } from './findings.js';
import { apiLine, fileIn, reasonsOf, shortName } from './phrases.js';

const RULES = {
  'breaking-change': { level: 'error', text: 'A use that worked at the base cannot work now.' },
  'risky-change': { level: 'warning', text: 'A changed symbol has a risk of medium or more.' },
  'test-gap': { level: 'note', text: 'No test reaches a changed function or class.' },
  'api-change': { level: 'warning', text: 'A route or public symbol is gone, or no longer takes what it took.' },
  unknown: { level: 'warning', text: 'The effect of a part of the change could not be followed.' },
  'doubtful-use': { level: 'note', text: 'A use lost its target, and cannot be judged.' },
};
type RuleId = keyof typeof RULES;

/** In a SARIF message, brackets make a link and braces a placeholder. */
const message = (text: string): object => ({
  text: printable(text)
    .replace(/[\\[\]]/g, '\\$&')
    .replace(/[{}]/g, '$&$&'),
});

function location(path: string, startLine?: number): object {
  const artifactLocation = {
    uri: path
      .split('/')
      .map((part) => encodeURIComponent(part))
      .join('/'),
    uriBaseId: '%SRCROOT%',
  };
  return { physicalLocation: { artifactLocation, ...(startLine ? { region: { startLine } } : {}) } };
}

function result(ruleId: RuleId, text: string, path: string, line: number, subject: string): object {
  return {
    ruleId,
    ruleIndex: Object.keys(RULES).indexOf(ruleId),
    level: RULES[ruleId].level,
    message: message(text),
    locations: [location(path, line)],
    properties: { qualified_name: subject },
  };
}

const about = (ruleId: RuleId, symbol: ScoredSymbol, text: string): object =>
  result(ruleId, text, symbol.file_path, symbol.line_start, symbol.qualified_name);

/**
 * The verdict as a SARIF 2.1.0 log. A deleted symbol has no place at the head, so only the uses that it broke are in
 * it.
 */
export function sarifLog({ assessment, risky }: Material): object {
  const { breaks, gaps, warnings, change } = assessment;
  const rules = Object.entries(RULES).map(([id, { level, text }]) => ({
    id,
    shortDescription: { text },
    defaultConfiguration: { level },
  }));
  const toolExecutionNotifications = [
    ...warnings.map((warning) => ({ level: 'warning', message: message(warning) })),
    ...change.unanalysed.map(({ file_path, reason }) => ({
      level: 'note',
      message: message(`Not analysed: ${reason}`),
      locations: [location(file_path)],
    })),
  ];
  /** A site in another checkout has no place in this one, so it stands at what it uses. */
  const atSite = (
    rule: Parameters<typeof result>[0],
    text: string,
    site: BreakingChange['sites'][number],
    name: string,
  ) =>
    site.repository === undefined
      ? result(rule, text, site.file_path, site.line, name)
      : result(rule, `${fileIn(site)}:${site.line} ${text}`, name.split('::')[0], 1, name);
  const results = [
    ...breaks.flatMap(({ qualified_name: name, reason, sites }) =>
      sites.map((site) => atSite('breaking-change', `${site.reason} (${name}: ${reason})`, site, name)),
    ),
    ...risky
      .filter((symbol) => symbol.change !== 'deleted')
      .map((symbol) =>
        about(
          'risky-change',
          symbol,
          `${shortName(symbol)} has risk ${symbol.risk_score.toFixed(2)}: ${reasonsOf(symbol).join(', ')}.` +
            (symbol.before ? ` It was ${symbol.before}, and is ${symbol.after}.` : ''),
        ),
      ),
    ...assessment.apiChanges.map((one) =>
      result('api-change', apiLine(one), one.qualified_name.split('::')[0], 1, one.qualified_name),
    ),
    ...assessment.unknowns.map(({ file_path, reason }) => result('unknown', reason, file_path, 1, file_path)),
    ...assessment.doubtful.flatMap(({ qualified_name: name, sites }) =>
      sites.map((site) => atSite('doubtful-use', site.reason, site, name)),
    ),
    ...gaps.map((symbol) => about('test-gap', symbol, `No test reaches ${shortName(symbol)}.`)),
  ];
  return {
    $schema: 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'crg', rules } },
        invocations: [{ executionSuccessful: assessment.complete, toolExecutionNotifications }],
        results,
        properties: {
          verdict: assessment.verdict,
          summary: assessment.summary,
          risk_score: assessment.riskScore,
          risk_level: assessment.riskLevel,
          ...change.revisions,
        },
      },
    ],
  };
}
