// AUC: the chance that what was later fixed scores above what was not. Chance is 0.5.
export const mean = (numbers) => numbers.reduce((a, b) => a + b, 0) / numbers.length;

const contests = (items, key, isPair = () => true) =>
  items
    .filter((a) => a.fixed)
    .flatMap((a) => items.filter((b) => !b.fixed && isPair(a, b)).map((b) => (Math.sign(a[key] - b[key]) + 1) / 2));

const areAlike = (a, b) => Math.abs(Math.log((a.added + 1) / (b.added + 1))) < Math.log(1.5);

/** Between commits, between commits of about one size, and between the edits of one commit. */
export function rates(commits, key) {
  const within = commits.map(({ edits }) => contests(edits, key)).filter(({ length }) => length > 0);
  return {
    commits: mean(contests(commits, key)),
    alike: mean(contests(commits, key, areAlike)),
    symbols: mean(within.map(mean)),
  };
}

/** Each result is a history's name, with its rates for each of several scores. */
export function printRates(title, results) {
  const line = (name, some) => {
    const figures = (rate) => some[0].map((_, score) => mean(some.map((one) => one[score][rate])).toFixed(3));
    const columns = Object.keys(some[0][0]).map((rate) => `${rate} ${figures(rate).join(' / ')}`);
    return name.padEnd(10) + columns.join('   ');
  };
  const all = results.map(([, result]) => result);
  console.log([title, ...results.map(([name, result]) => line(name, [result])), line('mean', all)].join('\n'));
}
