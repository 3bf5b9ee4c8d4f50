function determinant(matrix: bigint[][]): bigint {
  if (matrix.length === 0) return 1n;
  return matrix[0].reduce((sum, entry, j) => {
    if (entry === 0n) return sum;
    const minor = matrix.slice(1).map((row) => row.toSpliced(j, 1));
    return sum + (j % 2 ? -entry : entry) * determinant(minor);
  }, 0n);
}

function subsets(size: number): number[][] {
  const all = Array.from({ length: size }, (_, k) => k);
  return Array.from({ length: 2 ** size - 1 }, (_, bits) => all.filter((k) => (bits + 1) & (1 << k)));
}

/** Each mix that its support and as many best replies determine, by Cramer's rule. `earns[reply][strategy]` is whole. */
function vertices(earns: number[][]) {
  const found = new Map<string, { weights: number[]; replies: boolean[] }>();
  for (const used of subsets(earns[0].length)) {
    for (const tied of subsets(earns.length).filter(({ length }) => length === used.length)) {
      const ties = tied.slice(1).map((r) => used.map((s) => BigInt(earns[r][s] - earns[tied[0]][s])));
      const sum = determinant([used.map(() => 1n), ...ties]);
      const parts = earns[0].map((_, s) => sum * determinant([used.map((t) => BigInt(s === t)), ...ties]));
      const totals = earns.map((row) => row.reduce((total, entry, s) => total + BigInt(entry) * parts[s], 0n));
      if (sum === 0n || parts.some((part) => part < 0n) || totals.some((total) => total > totals[tied[0]])) continue;
      const weights = parts.map((part) => Number(part / sum) / Number(sum));
      const replies = totals.map((total) => total === totals[tied[0]]);
      found.set([weights.map(Math.sign), replies].join(), { weights, replies });
    }
  }
  return [...found.values()];
}

/** The extreme equilibria of a small game with whole payoffs, each matrix having a row for each of the first's strategies. */
export function extremeEquilibria(first: number[][], second: number[][]): number[][][] {
  const columns = vertices(first);
  return vertices(second[0].map((_, j) => second.map((row) => row[j]))).flatMap((x) =>
    columns
      .filter(
        (y) => x.weights.every((w, i) => w === 0 || y.replies[i]) && y.weights.every((w, j) => w === 0 || x.replies[j]),
      )
      .map((y) => [x.weights, y.weights]),
  );
}
