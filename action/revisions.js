/**
 * By default the checkout is the pull request merged into its base. That is what would land, and what SARIF lines and
 * coverage reports refer to. Its first parent may be newer than the base that the event names.
 */
function ofPullRequest(checkout, { number, base, head }) {
  const [target, merged] = checkout.parentsOf('HEAD');
  if (merged === head.sha) return { base: target, head: 'HEAD' };
  if (!checkout.commitOf(head.sha)) checkout.fetch(`Pull request ${number}`, [`refs/pull/${number}/head`]);
  return { base: base.sha, head: head.sha };
}

/** The default branch if the head has commits of its own, and else the head's parent. */
function forkOf(checkout, defaultBranch) {
  const tip = checkout.commitOf(`refs/remotes/origin/${defaultBranch}`);
  const isAhead = tip && checkout.git('merge-base', tip, 'HEAD') !== checkout.commitOf('HEAD');
  return isAhead ? tip : checkout.parentsOf('HEAD')[0];
}

/** What an event asks to compare. A push that makes a branch, or rewrites one, has no `before` in the checkout. */
export function revisionsOf(checkout, { pull_request: pull, merge_group: queue, before, repository }) {
  if (pull) return ofPullRequest(checkout, pull);
  const defaultBranch = repository?.default_branch;
  const base = queue?.base_sha ?? (checkout.commitOf(before) || (defaultBranch && forkOf(checkout, defaultBranch)));
  return { base, head: 'HEAD' };
}
