import { type LoadedPlugin, PluginHost } from '@crg/core/host';
import { Git } from '@crg/indexer';
import { Container, type Newable } from 'inversify';
import { Analyses } from './analyses.js';
import { Asker } from './asker.js';
import { Indexes } from './indexes.js';
import { Place } from './place.js';
import { RevisionChooser } from './revision-chooser.js';

type Token<Service> = abstract new (...args: never[]) => Service;

/**
 * One repository's container. It makes each service once, when that is first needed. A service's class is its token.
 */
export function assemble(place: Place, plugins: readonly LoadedPlugin[]): Container {
  const container = new Container({ defaultScope: 'Singleton' });

  /** The compiler holds `needs` to the constructor's parameters. */
  function provide<Service, Needs extends unknown[]>(
    service: Newable<Service, Needs>,
    needs: NoInfer<{ [At in keyof Needs]: Token<Needs[At]> }>,
  ): void {
    container.bind(service).toResolvedValue<unknown[]>((...given) => new service(...(given as Needs)), needs);
  }

  container.bind(Place).toConstantValue(place);
  container.bind(PluginHost).toConstantValue(new PluginHost(plugins, container));
  container.bind(Git).toResolvedValue(({ root }: Place) => new Git(root), [Place]);
  provide(Indexes, [Place, PluginHost]);
  provide(RevisionChooser, [Place, Git, PluginHost]);
  provide(Analyses, [PluginHost]);
  provide(Asker, [Place, PluginHost, Git, RevisionChooser, Indexes, Analyses]);
  return container;
}
