import type { Material } from '../material.js';
import { greatest, loadTokenizer } from '../output/tokens.js';
import { buildPacket, type Packet, PARTS, quotableCount, type Shares, spendingPlan, totalsOf } from './packet.js';

/** How many kinds of what was left out the least packet counts. */
const TERSE_PARTS = 8;

/** Without the sentences that its other keys repeat, the least packet fits the least budget. */
function terse({ defect_likelihood: _likelihood, ...packet }: Packet): Packet {
  const gate = packet.gate && { gate: { ...packet.gate, reason: '' } };
  const left_out = Object.fromEntries(Object.entries(packet.left_out).slice(0, TERSE_PARTS));
  return {
    ...packet,
    ...gate,
    left_out,
    summary: `Verdict: ${packet.verdict}.`,
    more: packet.more && 'Raise max_tokens',
  };
}

/** The fullest packet whose rendering stays within the budget. */
export async function fitPacket(
  material: Material,
  budget: number,
  render: (packet: Packet) => string,
): Promise<Packet> {
  const tokenizer = await loadTokenizer();
  const totals = totalsOf(material);
  const shares = Object.fromEntries(Object.keys(PARTS).map((part) => [part, 0])) as Shares;
  // The budget stands in for the packet's own count, which has no more digits.
  const isTight = !tokenizer.fits(render(buildPacket(material, shares, budget)), budget);
  const packetOf = (tried: Partial<Shares>, tokens: number): Packet => {
    const packet = buildPacket(material, { ...shares, ...tried }, tokens);
    return isTight ? terse(packet) : packet;
  };
  for (const [part, most] of spendingPlan(material)) {
    const namesAreCut = shares.callers < quotableCount(material.uses) || shares.broken_sites < totals.broken_sites;
    const wanted = part === 'quotes' && namesAreCut ? 0 : Math.min(most, totals[part], budget);
    const fits = (count: number): boolean => tokenizer.fits(render(packetOf({ [part]: count }, budget)), budget);
    if (wanted > shares[part]) shares[part] = greatest(shares[part], wanted, fits) ?? shares[part];
  }
  const countWith = (tokens: number): number => tokenizer.count(render(packetOf({}, tokens)));
  return packetOf({}, countWith(countWith(budget)));
}
