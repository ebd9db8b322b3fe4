import { setTimeout as sleep } from 'node:timers/promises';
import { hasSameFiles } from './links/relink.js';
import { isLarge, parseAhead } from './parse-ahead.js';
import { refresh } from './refresh.js';
import type { RefreshOptions, Work } from './snapshot.js';
import type { Source } from './source/source.js';
import { State, TEST_RULES, testRulesOf } from './state.js';
import { isUpToDate, survey } from './survey.js';
import type { Workspace } from './workspace.js';

const LOCK_POLL_MS = 25;
const LOCK_NOTICE_MS = 1000;

/** Whoever holds the lock may be doing the same work. A killed process loses it, so no time limit is needed. */
async function lock({ store, options }: Workspace, signal?: AbortSignal): Promise<void> {
  for (let waited = 0; !store.tryBeginWrite(); waited += LOCK_POLL_MS) {
    if (waited === LOCK_NOTICE_MS) options.onNotice?.('Waiting for another process, which is updating the index.');
    await sleep(LOCK_POLL_MS, undefined, { signal });
  }
}

export interface FreshRead {
  state: State;
  work: Work;
  /** The transaction is one that wrote, and must be rolled back. */
  isVisit: boolean;
}

/**
 * Leaves a transaction open on a state that equals the source. `known` may save reading the records, and must not be
 * used again. With `mayVisit`, an index that has files is only changed for the length of that transaction.
 */
export async function beginFreshRead(
  workspace: Workspace,
  source: Source,
  options: RefreshOptions & { known?: State; mayVisit: boolean },
): Promise<FreshRead> {
  const { store, languages, contents } = workspace;
  const work: Work = { parsed: 0, resolved: 0 };
  let isParsed = false;
  for (let { known } = options, made: State | undefined; ;) {
    store.beginRead();
    const seen = State.current(workspace, known);
    // Otherwise another process wrote between the two transactions, perhaps for another head.
    if (seen === made) return { state: seen, work, isVisit: false };
    const found = survey(source, seen.world.files, languages);
    const hasSameRules = store.value(TEST_RULES) === testRulesOf(options.rules);
    if (isUpToDate(found) && hasSameRules && hasSameFiles(store, seen, source))
      return { state: seen, work, isVisit: false };
    store.commit();

    await lock(workspace, options.signal);
    const locked = (known = State.current(workspace, seen));
    const todo = locked === seen ? found : survey(source, locked.world.files, languages);
    if (!isParsed && isLarge(workspace, todo)) {
      isParsed = await parseAhead(workspace, source, todo, options, work);
      continue;
    }
    const isVisit = options.mayVisit && locked.world.records.length > 0;
    const done = await refresh(workspace, locked, source, todo, { ...options, isVisit, isParsed }).finally(() =>
      contents.forgetFresh(),
    );
    work.parsed += done.work.parsed;
    work.resolved += done.work.resolved;
    if (isVisit) return { state: done.state, work, isVisit };
    store.commit();
    known = made = done.state;
  }
}
