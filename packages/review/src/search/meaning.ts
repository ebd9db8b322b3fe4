import { CrgError, type Embedder, type GraphNode, isSymbol, roundScore } from '@crg/core';
import type { Inquiry } from '../repository/inquiry.js';
import { bestFirst, type Match, namedIn } from './keywords.js';
import { nodeTexts } from './node-texts.js';
import { cosine, digestOf, readVectors, toBytes, vectorFile, type Vectors, writeVectors } from './vectors.js';

/** Under the 512 tokens that small models take. */
const TEXT_LENGTH = 1200;
const NEAREST = 100;
/** The usual constant of reciprocal rank fusion. */
const FUSION = 60;

export interface EmbeddingRequest {
  provider?: string;
  model?: string;
  endpoint?: string;
}

/** The embedder of the named provider, or else of the last one that the user has switched on. */
export async function connect(
  { host, blame }: Inquiry,
  { provider, model, endpoint }: EmbeddingRequest,
): Promise<Embedder | undefined> {
  for (const { contribution } of host.all('embeddingProviders').reverse()) {
    if (provider !== undefined && provider !== contribution.id) continue;
    try {
      const embedder = await contribution.connect({ model, endpoint });
      if (embedder) return embedder;
    } catch (error) {
      throw blame(`The embedding provider "${contribution.id}"`, error);
    }
  }
  return undefined;
}

/** The vectors of one repository's production symbols, under one model. */
export class Meanings {
  private readonly file: string;
  private readonly vectors: Vectors;

  constructor(
    private readonly inquiry: Inquiry,
    private readonly embedder: Embedder,
  ) {
    this.file = vectorFile(inquiry.root, embedder.identity);
    this.vectors = readVectors(this.file);
  }

  get isEmpty(): boolean {
    return this.vectors.size === 0;
  }

  /** Embeds what is new or edited. What was fetched before a failure is kept. */
  async refresh(): Promise<{ fresh: number; symbols: Map<GraphNode, Int8Array> }> {
    const { vectors, embedder } = this;
    const symbols = this.#symbols();
    const texts = new Map(symbols.map(({ key, text }) => [key, text]));
    const due = [...texts.keys()].filter((key) => !vectors.has(key));
    const known = vectors.size;
    let hasChanged = false;
    try {
      for (let at = 0; at < due.length; at += embedder.batchSize) {
        const batch = due.slice(at, at + embedder.batchSize);
        const made = await this.#embed(batch.map((key) => texts.get(key)!));
        batch.forEach((key, place) => vectors.set(key, made[place]));
        hasChanged = true;
      }
      // Some spares stay, for a branch that is checked out again.
      if (known > 2 * texts.size) for (const key of vectors.keys()) if (!texts.has(key)) vectors.delete(key);
    } finally {
      if (hasChanged) writeVectors(this.file, vectors);
    }
    return { fresh: due.length, symbols: new Map(symbols.map(({ node, key }) => [node, vectors.get(key)!])) };
  }

  /** The matches by keyword and the nearest symbols by meaning, as one ranking. */
  async fuse(query: string, byKeyword: readonly Match[]): Promise<Match[]> {
    const { symbols } = await this.refresh();
    const [wanted] = await this.#embed([query]);
    const near = [...symbols].map(([node, vector]) => ({ node, score: cosine(wanted, vector) })).sort(bestFirst);
    const scores = new Map<GraphNode, number>();
    for (const ranking of [byKeyword, near.slice(0, NEAREST)])
      ranking.forEach(({ node }, rank) => scores.set(node, (scores.get(node) ?? 0) + FUSION / (FUSION + rank) / 2));
    const isNamed = namedIn(this.inquiry, query);
    return [...scores]
      .map(([node, score]) => ({ node, score: roundScore(score + Number(isNamed(node))) }))
      .sort(bestFirst);
  }

  #symbols(): { node: GraphNode; text: string; key: string }[] {
    const { graph, snapshot } = this.inquiry;
    const texts = nodeTexts(snapshot);
    return graph.files().flatMap((path) => {
      const own = texts.of(path);
      return graph.nodesIn(path).flatMap((node, at) => {
        if (!isSymbol(node) || node.is_test) return [];
        const whole = `${node.qualified_name}\n${own[at].replace(/[ \t]+/g, ' ')}`;
        const text = whole.slice(0, TEXT_LENGTH).replace(/[\ud800-\udbff]$/, '');
        return { node, text, key: digestOf(text) };
      });
    });
  }

  async #embed(texts: readonly string[]): Promise<Int8Array[]> {
    const made = await this.embedder.embed(texts, this.inquiry.signal);
    const isVector = (one: readonly number[]): boolean =>
      Array.isArray(one) && one.length > 0 && one.every(Number.isFinite);
    if (made.length !== texts.length || !made.every(isVector))
      throw new CrgError(
        `The embedding provider did not give one vector of numbers for each of ${texts.length} texts.`,
      );
    const [{ length } = made[0]] = this.vectors.values();
    if (made.some((one) => one.length !== length))
      throw new CrgError(`The embedding model's vectors differ in length. If it has changed, delete ${this.file}.`);
    return made.map(toBytes);
  }
}
