import type { Material } from './material.js';
import { toJson } from './output/text.js';
import { fitPacket } from './packet/fit.js';
import type { Packet } from './packet/packet.js';
import { RENDERERS } from './packet/render.js';
import { sarifLog } from './sarif.js';

/** The formats that no budget limits. Their packet is fitted as JSON. */
const DOCUMENTS = {
  sarif: (material: Material): string => `${toJson(sarifLog(material), 2)}\n`,
  html: async (material: Material): Promise<string> => (await import('./page/html.js')).htmlReport(material),
};

export type ReportFormat = keyof typeof RENDERERS | keyof typeof DOCUMENTS;

/** The packet that fits `budget` tokens. In any format but JSON, `content` holds the report. */
export async function writeReport(
  material: Material,
  format: ReportFormat,
  budget: number,
): Promise<Packet & { content?: string }> {
  if (format === 'sarif' || format === 'html')
    return { ...(await fitPacket(material, budget, RENDERERS.json)), content: await DOCUMENTS[format](material) };
  const packet = await fitPacket(material, budget, RENDERERS[format]);
  return format === 'json' ? packet : { ...packet, content: RENDERERS[format](packet) };
}
