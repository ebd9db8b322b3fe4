import type { ChangeKind, FactorScore, ScoredSymbol } from '../findings.js';
import type { FileRole, ReadingItem } from '../material.js';
import { clip } from '../output/text.js';
import { type Located, located } from './located.js';

const REASON_LENGTH = 240;
const DEFECT_REASONS = 3;
const NAMED_ALIKE = 3;
/** A factor that adds no more than this, such as "reached by 5 tests", is no reason to read a symbol. */
const NEGLIGIBLE = 0.05;

export interface Priority extends Located {
  change: ChangeKind;
  role?: FileRole;
  before?: string;
  after?: string;
  risk_score: number;
  defect_likelihood: number;
  priority: number;
  reasons: string[];
  /** The other changed symbols that this one stands for, and the first of their names. */
  alike?: { total: number; likeness: string; edit?: string; names: string[] };
  /** What may call it on a receiver of unknown type, where these are few. */
  possible_callers?: Located[];
}

const weightyFactors = ({ factors }: ScoredSymbol): FactorScore[] =>
  factors.filter(({ score }) => score > NEGLIGIBLE).sort((a, b) => b.score - a.score);

/** One sentence for a factor that scores the same everywhere: "in 2 to 19 flows". */
function commonReason(factors: readonly FactorScore[]): string | undefined {
  const [least, most] = [0, -1].map((end) => factors.toSorted((a, b) => a.value - b.value).at(end)!);
  if (factors.every(({ reason }) => reason === most.reason)) return most.reason;
  const isCounted =
    least.value < most.value && [least, most].every(({ reason, value }) => reason.includes(`${value} `));
  return isCounted ? most.reason.replace(`${most.value} `, `${least.value} to $&`) : undefined;
}

/** What every one of several symbols has, by a factor's id or a reason's own text. */
function sharedReasons(symbols: readonly ScoredSymbol[]): Map<string, string> {
  if (symbols.length < 2) return new Map();
  const [first] = symbols;
  const ofEdit = first.defect_reasons.filter((reason) => symbols.every((one) => one.defect_reasons.includes(reason)));
  const ofStake = weightyFactors(first).flatMap(({ id, score }) => {
    const alike = symbols.flatMap(({ factors }) => factors.filter((one) => one.id === id && one.score === score));
    const reason = alike.length === symbols.length && commonReason(alike);
    return reason ? [[id, reason] as const] : [];
  });
  return new Map([...ofEdit.map((reason) => [reason, reason] as const), ...ofStake]);
}

function priorityOf(item: ReadingItem, shared: ReadonlyMap<string, string>): Priority {
  const { lead, role, others, likeness, edit } = item;
  const reasons = [
    ...lead.defect_reasons.filter((reason) => !shared.has(reason)).slice(0, DEFECT_REASONS),
    ...weightyFactors(lead).flatMap(({ id, reason }) => (shared.has(id) ? [] : reason)),
  ];
  const names = others.slice(0, NAMED_ALIKE).map(({ qualified_name: name }) => name);
  const possible = item.possibleCallers();
  return {
    ...located(lead),
    change: lead.change,
    ...(role && { role }),
    ...(lead.before === lead.after ? {} : { before: lead.before, after: lead.after }),
    risk_score: lead.risk_score,
    defect_likelihood: lead.defect_likelihood,
    priority: lead.priority,
    reasons: reasons.map((reason) => clip(reason, REASON_LENGTH)),
    ...(others.length > 0 && { alike: { total: others.length, likeness, ...(edit && { edit }), names } }),
    ...(possible.length > 0 && { possible_callers: possible.map(located) }),
  };
}

/** What to read first. A reason that every item has is given once. */
export function prioritiesOf(items: readonly ReadingItem[]): {
  review_priorities: Priority[];
  shared_reasons?: string[];
} {
  const shared = sharedReasons(items.map(({ lead }) => lead));
  return {
    review_priorities: items.map((item) => priorityOf(item, shared)),
    ...(shared.size > 0 && { shared_reasons: [...shared.values()].map((reason) => clip(reason, REASON_LENGTH)) }),
  };
}
