import path from 'node:path';
import { CrgError } from '@crg/core';
import type { PluginHost } from '@crg/core/host';
import { findGitRoot, type Git } from '@crg/indexer';
import { chooseRevisions, type RevisionRequest, type Revisions } from '../git/revisions.js';
import { rulesOnDisk } from '../settings/settings.js';
import type { Place } from './place.js';

/** Decides which two revisions a question compares. */
export class RevisionChooser {
  constructor(
    private readonly place: Place,
    private readonly git: Git,
    private readonly host: PluginHost,
  ) {}

  async choose(request: RevisionRequest, signal?: AbortSignal): Promise<Revisions> {
    if (!findGitRoot(this.place.root)) {
      throw new CrgError(
        `${this.place.root} is not in a git repository, so there is no change to compare. Ask for the impact of files instead.`,
      );
    }
    return chooseRevisions(this.git, request, (paths) => this.hasSource(paths), signal);
  }

  private async hasSource(paths: string[]): Promise<boolean> {
    const extensions = new Set(this.host.all('languages').flatMap(({ contribution }) => contribution.extensions));
    const sources = paths.filter((file) => extensions.has(path.posix.extname(file).toLowerCase()));
    if (sources.length === 0) return false;
    const { default: ignore } = await import('ignore');
    return ignore().add(rulesOnDisk(this.place.root).ignore).add('node_modules').filter(sources).length > 0;
  }
}
