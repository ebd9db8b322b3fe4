import { greatest, loadTokenizer } from '../output/tokens.js';
import type { Material } from './material.js';
import { buildPacket, type Packet, type Part, PARTS, type Shares, spendingPlan, totalsOf } from './packet.js';

/** The fullest packet whose rendering stays within the budget. */
export async function fitPacket(material: Material, budget: number, render: (packet: Packet) => string): Promise<Packet> {
  const tokenizer = await loadTokenizer();
  const totals = totalsOf(material);
  const shares = Object.fromEntries(Object.keys(PARTS).map((part) => [part, 0])) as Shares;
  // The budget stands in for the packet's own count, which has no more digits.
  const fits = (part: Part, count: number): boolean =>
    tokenizer.fits(render(buildPacket(material, { ...shares, [part]: count }, budget)), budget);
  for (const [part, most] of spendingPlan(material)) {
    const namesAreCut = shares.callers < totals.callers || shares.broken_sites < totals.broken_sites;
    const wanted = part === 'quotes' && namesAreCut ? 0 : Math.min(most, totals[part], budget);
    if (wanted > shares[part]) shares[part] = greatest(shares[part], wanted, (count) => fits(part, count)) ?? shares[part];
  }
  const estimate = tokenizer.count(render(buildPacket(material, shares, budget)));
  return buildPacket(material, shares, tokenizer.count(render(buildPacket(material, shares, estimate))));
}
