import { Container } from 'inversify';
import {
  type Analysis,
  CrgError,
  type Language,
  type Plugin,
  PLUGIN_API_VERSION,
  type RiskFactor,
  type StoreProvider,
  type TraversalEngine,
} from './index.js';

/** A plugin, with the module that workers can load it from. Built-in ones have none. */
export interface LoadedPlugin {
  plugin: Plugin;
  moduleUrl?: string;
}

interface Contributions {
  languages: Language;
  stores: StoreProvider;
  engines: TraversalEngine;
  analyses: Analysis<unknown, object>;
  riskFactors: RiskFactor<object>;
}
type Point = keyof Contributions;

export interface Provided<Contribution> extends LoadedPlugin {
  contribution: Contribution;
}

const POINTS: Record<Point, { token: symbol; noun: string; method: string }> = {
  languages: { token: Symbol.for('crg.Language'), noun: 'language', method: 'createParser' },
  stores: { token: Symbol.for('crg.StoreProvider'), noun: 'store', method: 'open' },
  engines: { token: Symbol.for('crg.TraversalEngine'), noun: 'engine', method: 'traverse' },
  analyses: { token: Symbol.for('crg.Analysis'), noun: 'analysis', method: 'run' },
  riskFactors: { token: Symbol.for('crg.RiskFactor'), noun: 'risk factor', method: 'assess' },
};

function checkPlugin({ plugin, moduleUrl }: LoadedPlugin): void {
  if (typeof plugin?.name !== 'string') {
    throw new CrgError(
      `${moduleUrl ?? 'A value in the plugin list'} is not a crg plugin: that is an object with a name and an apiVersion.`,
    );
  }
  if (plugin.apiVersion !== PLUGIN_API_VERSION) {
    throw new CrgError(
      `The plugin "${plugin.name}" is for plugin API ${plugin.apiVersion}, not ${PLUGIN_API_VERSION}: upgrade or remove it.`,
    );
  }
}

/** Binds the plugins' contributions in one container. Of two with the same id, the later plugin's replaces the earlier. */
export class PluginHost {
  readonly #container = new Container();

  constructor(plugins: readonly LoadedPlugin[]) {
    plugins.forEach(checkPlugin);
    for (const point of Object.keys(POINTS) as Point[]) {
      const { token, noun, method } = POINTS[point];
      const byId = new Map<string, Provided<object>>();
      for (const loaded of plugins) {
        const contributions = loaded.plugin[point] ?? [];
        if (!Array.isArray(contributions))
          throw new CrgError(`The plugin "${loaded.plugin.name}" must give ${point} as a list.`);
        for (const contribution of contributions) {
          if (typeof contribution?.id !== 'string' || typeof contribution[method] !== 'function') {
            throw new CrgError(
              `Each ${noun} of the plugin "${loaded.plugin.name}" needs an id and the method ${method}.`,
            );
          }
          byId.set(contribution.id, { ...loaded, contribution });
        }
      }
      for (const provided of byId.values()) this.#container.bind(token).toConstantValue(provided);
    }
  }

  all<P extends Point>(point: P): Provided<Contributions[P]>[] {
    return this.#container.getAll(POINTS[point].token, { optional: true });
  }

  get<P extends Point>(point: P, id: string): Contributions[P] {
    const all = this.all(point).map(({ contribution }) => contribution);
    const found = all.find((contribution) => contribution.id === id);
    if (found) return found;
    throw new CrgError(
      `There is no ${POINTS[point].noun} "${id}": choose from ${all.map((known) => known.id).join(', ')}.`,
      'usage',
    );
  }
}
