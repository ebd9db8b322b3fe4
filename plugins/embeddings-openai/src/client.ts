import { setTimeout as sleep } from 'node:timers/promises';
import { CrgError, type Embedder } from '@crg/core';

const BATCH_SIZE = 64;
const TIMEOUT_SECONDS = 120;
const ATTEMPTS = 4;
const LONGEST_WAIT_SECONDS = 30;
const MAX_ANSWER_BYTES = 32 << 20;
const QUOTED_LENGTH = 200;

function urlOf(endpoint: string): URL {
  const url = URL.canParse(endpoint) ? new URL(endpoint) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new CrgError(
      'The embedding endpoint must be an http or https URL without a user, such as http://localhost:11434/v1.',
      'usage',
    );
  }
  url.pathname = url.pathname.replace(/(\/embeddings)?\/*$/, '/embeddings');
  return url;
}

async function textOf({ body }: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    if ((size += chunk.length) > MAX_ANSWER_BYTES) throw new Error(`its answer is over ${MAX_ANSWER_BYTES >> 20} MB`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

/** Tries again while the server is busy. A redirect would send the source to a place that the user did not name. */
async function post(url: URL, request: RequestInit, signal: AbortSignal | undefined): Promise<string> {
  for (let attempt = 1; ; attempt++) {
    const limit = AbortSignal.any([AbortSignal.timeout(TIMEOUT_SECONDS * 1000), ...(signal ? [signal] : [])]);
    const response = await fetch(url, { ...request, method: 'POST', redirect: 'error', signal: limit });
    const text = await textOf(response);
    if (response.ok) return text;
    const isBusy = response.status === 429 || response.status >= 500;
    if (!isBusy || attempt === ATTEMPTS) throw new Error(`it answered ${response.status}: ${text}`);
    const asked = Number.parseFloat(response.headers.get('retry-after') ?? '');
    await sleep(1000 * Math.min(asked >= 0 ? asked : 2 ** attempt, LONGEST_WAIT_SECONDS), undefined, { signal });
  }
}

function vectorsIn(text: string): number[][] {
  const { data } = JSON.parse(text) as { data?: { index: number; embedding: number[] }[] };
  if (!Array.isArray(data)) throw new Error('its answer has no list of embeddings');
  return data.sort((a, b) => a.index - b.index).map(({ embedding }) => embedding);
}

/** A client of `POST /embeddings`, as OpenAI defines it and local servers copy it. */
export function embedderFor(endpoint: string, model: string | undefined, key: string | undefined): Embedder {
  const url = urlOf(endpoint);
  if (!model) throw new CrgError('Name the embedding model, with --model or CRG_OPENAI_MODEL.', 'usage');
  const headers = { 'content-type': 'application/json', ...(key ? { authorization: `Bearer ${key}` } : {}) };
  return {
    identity: `${url.origin}${url.pathname} ${model}`,
    batchSize: BATCH_SIZE,
    async embed(input, signal) {
      try {
        const body = JSON.stringify({ model, input, encoding_format: 'float' });
        return vectorsIn(await post(url, { headers, body }, signal));
      } catch (error) {
        signal?.throwIfAborted();
        const { message } = ((error as Error).cause ?? error) as Error;
        const reason = (key ? message.replaceAll(key, '[key]') : message).replace(/\s+/g, ' ').slice(0, QUOTED_LENGTH);
        throw new CrgError(`The embedding endpoint ${url.origin} failed: ${reason}.`);
      }
    },
  };
}
