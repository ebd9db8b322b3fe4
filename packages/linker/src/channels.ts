import { ancestorsOf, appendTo, CHANNELS, UNKNOWN, type Channel, type End, type ProvideWire } from '@crg/core';
import { least, type Layout } from './layout.js';
import { matcherOf } from './patterns.js';

/** A key with less than this that is known could mean anything. */
const MIN_KNOWN_CHARACTERS = 4;

/** What is provided under each key of each channel. */
export class Channels {
  readonly #provided = new Map<string, Map<string, ProvideWire[]>>();
  /** A template may be a source file too, as Blade's are. */
  readonly templates = new Set<string>();

  constructor(
    offers: readonly ProvideWire[],
    private readonly layout: Layout,
  ) {
    for (const offer of offers) {
      if (offer.channel === CHANNELS.template.name && !offer.ends[0]?.name) this.templates.add(offer.file);
      if (!this.#provided.has(offer.channel)) this.#provided.set(offer.channel, new Map());
      appendTo(this.#provided.get(offer.channel)!, offer.key, offer);
    }
  }

  /** Each key, after its channel's name. */
  get keys(): string[] {
    return [...this.#provided].flatMap(([channel, keys]) => [...keys.keys()].map((key) => `${channel} ${key}`));
  }

  /** What serves a file's use of a key. */
  endsFor(path: string, channel: Channel, key: string): End[] {
    const provided = this.#provided.get(channel.name);
    if (!provided || (key.includes(UNKNOWN) && key.replaceAll(UNKNOWN, '').length < MIN_KNOWN_CHARACTERS)) return [];
    const keys = key.includes(UNKNOWN) ? [...provided.keys()].filter(matcherOf(key)) : [key];
    const folders = ancestorsOf(path);
    const providers = keys.flatMap((one) => {
      // A template that extends its namesake means the next one.
      const all = (provided.get(one) ?? []).filter(
        ({ file }) => this.#sees(path, file) && (file !== path || this.layout.isSource(path)),
      );
      if (!channel.isExclusive) return all;
      return least(all, ({ file }) => folders.findIndex((folder) => !folder || file.startsWith(`${folder}/`)));
    });
    return providers.flatMap(({ ends }) => ends);
  }

  /** What test code sets up serves only tests. */
  #sees(user: string, provider: string): boolean {
    return user === provider || !this.layout.isTest(provider) || this.layout.isTest(user);
  }
}
