/** The Levenshtein distance between `from` and `to`. */
export function computeEditDistance(from: string, to: string): number {
  let previousCosts = Array.from({ length: to.length + 1 }, (_, column) => column);
  for (let row = 0; row < from.length; row++) {
    const costs = [row + 1];
    for (let column = 0; column < to.length; column++) {
      const substitutionCost = previousCosts[column] + (from[row] === to[column] ? 0 : 1);
      costs.push(Math.min(substitutionCost, previousCosts[column + 1] + 1, costs[column] + 1));
    }
    previousCosts = costs;
  }
  return previousCosts[to.length];
}
