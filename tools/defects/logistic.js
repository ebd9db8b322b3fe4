const STEPS = 8;

const dot = (a, b) => a.reduce((sum, value, at) => sum + value * b[at], 0);

/** Gaussian elimination. The matrix is positive definite, so it needs no pivoting. */
function solve(matrix, vector) {
  const rows = matrix.map((row, at) => [...row, vector[at]]);
  for (const [at, pivot] of rows.entries())
    for (const row of rows.filter((other) => other !== pivot)) {
      const ratio = row[at] / pivot[at];
      pivot.forEach((value, column) => (row[column] -= ratio * value));
    }
  return rows.map((row, at) => row.at(-1) / row[at]);
}

/**
 * Logistic regression with a ridge penalty, by Newton's method. A sample is `{values, group, weight, isPositive}`. Each
 * group has an intercept of its own, so that no slope merely tells groups apart; their mean is returned.
 */
export function fitLogistic(samples, penalty) {
  const groups = [...new Set(samples.map(({ group }) => group))];
  const rows = samples.map((one) => ({ ...one, x: [...one.values, ...groups.map((group) => +(group === one.group))] }));
  const slopes = samples[0].values.length;
  const penalties = rows[0].x.map((_, at) => (at < slopes ? penalty : 1e-3));
  let weights = penalties.map(() => 0);
  for (let step = 0; step < STEPS; step++) {
    const gradient = weights.map((weight, at) => -penalties[at] * weight);
    const curvature = penalties.map((own, at) => penalties.map((_, column) => (column === at ? own : 0)));
    for (const { x, weight, isPositive } of rows) {
      const chance = 1 / (1 + Math.exp(-dot(x, weights)));
      for (let at = 0; at < x.length; at++) {
        gradient[at] += weight * (isPositive - chance) * x[at];
        const scale = weight * chance * (1 - chance) * x[at];
        for (let column = 0; scale && column < x.length; column++) curvature[at][column] += scale * x[column];
      }
    }
    const move = solve(curvature, gradient);
    weights = weights.map((weight, at) => weight + move[at]);
  }
  const intercepts = weights.slice(slopes);
  return { slopes: weights.slice(0, slopes), intercept: intercepts.reduce((a, b) => a + b) / groups.length };
}
