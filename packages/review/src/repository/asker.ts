import type { PluginHost } from '@crg/core/host';
import { findGitRoot, type Git, type RefreshOptions, type Snapshot, type Work } from '@crg/indexer';
import { historyMark } from '../git/history-mark.js';
import type { RevisionRequest, Revisions } from '../git/revisions.js';
import { checkOptions, type Question } from '../questions/question.js';
import type { Settings } from '../settings/schema.js';
import { resolveSettings, rulesAt, rulesOnDisk } from '../settings/settings.js';
import type { Analyses } from './analyses.js';
import type { Indexes } from './indexes.js';
import { createInquiry, type Inquiry } from './inquiry.js';
import type { Place } from './place.js';
import type { RevisionChooser } from './revision-chooser.js';

export interface CallOptions {
  signal?: AbortSignal;
  /** Called while the index is brought up to date. */
  onProgress?: RefreshOptions['onProgress'];
}

/** Takes a question from its options to its result: settings, then a fresh index, then `run`. */
export class Asker {
  constructor(
    private readonly place: Place,
    private readonly host: PluginHost,
    private readonly git: Git,
    private readonly chooser: RevisionChooser,
    private readonly indexes: Indexes,
    private readonly analyses: Analyses,
  ) {}

  async ask(question: Question, options: unknown, { signal, onProgress }: CallOptions): Promise<unknown> {
    const { host, git } = this;
    const { root } = this.place;
    const args = checkOptions(question.params, options);
    const flags: Partial<Settings> = Object.fromEntries(
      Object.entries(question.params).flatMap(([key, { setting }]) => (setting ? [[setting, args[key]]] : [])),
    );
    const request: RevisionRequest = args;
    let chosen: Promise<Revisions> | undefined;
    const revisions = (): Promise<Revisions> => (chosen ??= this.chooser.choose(request, signal));
    // A change that is being judged must not set its own rules.
    const isJudged = request.head !== undefined || request.prNumber !== undefined || (args.failOn ?? 'none') !== 'none';
    const { config, ignore } = isJudged ? await rulesAt(git, (await revisions()).base) : rulesOnDisk(root);
    // git works on this while the index is refreshed. The failure reaches whoever awaits it.
    if (request.base !== undefined && !question.writes) revisions().catch(() => undefined);
    const isKept = question.isKept?.(args) && this.place.keepsAnswers && findGitRoot(root) !== undefined;
    const history = isKept ? historyMark(git).catch(String) : undefined;
    const settings = await resolveSettings(host, config, flags);
    const index = this.indexes.in(settings.store);
    let isLasting = true;
    const refresh: RefreshOptions = {
      rules: { ignore, testGlobs: settings.test_globs, productionGlobs: settings.production_globs },
      commit: isJudged ? (await revisions()).head : undefined,
      base: chosen?.then(({ base }) => base),
      keeping: history && {
        subject: history.then((mark) => [question.command, args, settings, mark]),
        base: async () => (await revisions()).base,
        isLasting: () => isLasting,
      },
      rebuild: question.rebuilds?.(args),
      signal: this.indexes.signalFor(signal),
      onProgress,
    };
    const answer = async (snapshot: Snapshot, work: Work): Promise<unknown> => {
      if (chosen) await chosen;
      const { dataDir } = this.indexes;
      const services = { host, git, analyses: this.analyses, root, dataDir, isGit: findGitRoot(root) !== undefined };
      const visit: Inquiry['visit'] = (other, run) =>
        this.place.askElsewhere(other, { description: '', params: {}, run }, signal) as ReturnType<typeof run>;
      const doNotKeep = (): void => void (isLasting = false);
      const inquiry = createInquiry({
        ...services,
        settings,
        index,
        snapshot,
        work,
        revisions,
        signal,
        doNotKeep,
        visit,
      });
      await inquiry.pause();
      return question.run(inquiry, args);
    };
    const result = await index.read(refresh, answer);
    if (args.detailLevel === 'compact') return (await import('../answers/compact.js')).compactAnswer(question, result);
    return args.detailLevel === 'minimal' && question.minimal ? question.minimal(result) : result;
  }
}
