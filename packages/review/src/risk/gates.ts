import { counted } from '@crg/core';
import { brokenUses, type Gate, type GateName, type Verdict } from '@crg/reports';
import { RISK_LEVELS } from './scoring.js';

type Judged = Pick<Verdict, 'breaks' | 'apiChanges' | 'unknowns' | 'riskLevel'>;

function judge(gate: GateName, { breaks, apiChanges, unknowns, riskLevel }: Judged): [isMet: boolean, reason: string] {
  switch (gate) {
    case 'breaking':
      return [breaks.length > 0, `The change has ${brokenUses(breaks)}.`];
    case 'api':
      return [apiChanges.length > 0, `The change has ${counted(apiChanges.length, 'API change')}.`];
    case 'unknown':
      return [unknowns.length > 0, `The change has ${counted(unknowns.length, 'unknown')}.`];
    default:
      return [RISK_LEVELS.indexOf(riskLevel) >= RISK_LEVELS.indexOf(gate), `The risk is ${riskLevel}.`];
  }
}

/** Any one of the gates trips it, and so does any doubt about the analysis. `failOn` has commas between them. */
export function gateOf(failOn: string | undefined, judged: Judged, doubts: readonly string[]): Gate | undefined {
  const gates = [...new Set(failOn?.split(','))].filter((gate) => gate !== 'none') as GateName[];
  if (gates.length === 0) return undefined;
  const results = gates.map((gate) => judge(gate, judged));
  const met = results.filter(([isMet]) => isMet);
  const fail_on = gates.join() as Gate['fail_on'];
  if (met.length === 0 && doubts.length > 0)
    return { fail_on, tripped: true, reason: `The analysis is incomplete. ${doubts[0]}` };
  const reasons = new Set((met.length > 0 ? met : results).map(([, reason]) => reason));
  return { fail_on, tripped: met.length > 0, reason: [...reasons].join(' ') };
}
