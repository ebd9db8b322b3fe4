import { Container } from 'inversify';
import { CrgError } from './errors.js';
import { type Plugin, PLUGIN_API_VERSION } from './plugin.js';

/** A plugin, with the module that workers can load it from. Built-in ones have none. */
export interface LoadedPlugin {
  plugin: Plugin;
  moduleUrl?: string;
}

/** The lists that a plugin may give. */
type Point = Exclude<keyof Plugin, 'name' | 'apiVersion' | 'version'>;
type ContributionTo<P extends Point> = NonNullable<Plugin[P]>[number];

export interface Provided<Contribution> extends LoadedPlugin {
  contribution: Contribution;
}

/**
 * What messages call a contribution, and the method that it must have. A new list in `Plugin` needs only a row here.
 */
const POINTS: Record<Point, { noun: string; method?: string }> = {
  languages: { noun: 'language', method: 'createParser' },
  frameworks: { noun: 'framework' },
  runners: { noun: 'runner', method: 'launchFor' },
  stores: { noun: 'store', method: 'open' },
  engines: { noun: 'engine', method: 'traverse' },
  analyses: { noun: 'analysis', method: 'run' },
  riskFactors: { noun: 'risk factor', method: 'assess' },
  defectModels: { noun: 'defect model', method: 'predict' },
  embeddingProviders: { noun: 'embedding provider', method: 'connect' },
};

const tokenOf = (point: Point): symbol => Symbol.for(`crg.${point}`);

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

/** Of two with the same id, the later plugin's replaces the earlier. */
function contributionsTo(point: Point, plugins: readonly LoadedPlugin[]): Provided<object>[] {
  const { noun, method } = POINTS[point];
  const byId = new Map<string, Provided<object>>();
  for (const loaded of plugins) {
    const { name, [point]: contributions } = loaded.plugin;
    if (!Array.isArray(contributions ?? [])) throw new CrgError(`The plugin "${name}" must give ${point} as a list.`);
    for (const contribution of contributions ?? []) {
      if (typeof contribution?.id !== 'string' || (method && typeof Reflect.get(contribution, method) !== 'function'))
        throw new CrgError(
          `Each ${noun} of the plugin "${name}" needs an id${method ? ` and the method ${method}` : ''}.`,
        );
      if (!Array.isArray(Reflect.get(contribution, 'needs') ?? []))
        throw new CrgError(`The ${noun} "${contribution.id}" of the plugin "${name}" must give its needs as a list.`);
      byId.set(contribution.id, { ...loaded, contribution });
    }
  }
  return [...byId.values()];
}

/** What the host needs of a container. Naming inversify's type here would make the library's users install it. */
interface Bindings {
  bind(token: symbol): { toConstantValue(value: unknown): unknown };
  getAll<Value>(token: symbol, options: { optional: boolean }): Value[];
}

/** Binds the plugins' contributions in a repository's container, and finds them there. */
export class PluginHost {
  private readonly needsById: Map<string, readonly string[] | undefined>;

  constructor(
    plugins: readonly LoadedPlugin[],
    private readonly container: Bindings = new Container(),
  ) {
    plugins.forEach(checkPlugin);
    for (const point of Object.keys(POINTS) as Point[])
      for (const provided of contributionsTo(point, plugins)) container.bind(tokenOf(point)).toConstantValue(provided);
    this.needsById = new Map(this.all('analyses').map(({ contribution: { id, needs } }) => [id, needs]));
    this.refuseCycles();
  }

  all<P extends Point>(point: P): Provided<ContributionTo<P>>[] {
    return this.container.getAll(tokenOf(point), { optional: true });
  }

  get<P extends Point>(point: P, id: string): ContributionTo<P> {
    const all = this.all(point).map(({ contribution }) => contribution);
    const found = all.find((contribution) => contribution.id === id);
    if (found) return found;
    throw new CrgError(
      `There is no ${POINTS[point].noun} "${id}": choose from ${all.map((known) => known.id).join(', ')}.`,
      'usage',
    );
  }

  /**
   * Call it before a contribution runs. Plugins are installed one by one, so an unmet need must not stop the others.
   */
  requireNeeds({ id, needs }: { id: string; needs?: readonly string[] }): void {
    const lacking = needs?.find((need) => !this.needsById.has(need));
    if (lacking !== undefined) throw new CrgError(`"${id}" needs the analysis "${lacking}", which no plugin gives.`);
  }

  private refuseCycles(): void {
    const { needsById } = this;
    for (const [id, direct] of needsById) {
      const needed = new Set(direct);
      for (const need of needed) for (const further of needsById.get(need) ?? []) needed.add(further);
      if (needed.has(id)) throw new CrgError(`The analysis "${id}" needs its own result.`);
    }
  }
}
