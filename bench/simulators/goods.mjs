/** Firms choose a quantity of each good. Its price is 9 less all that is made, give or take 1. */
export default function simulate(profile, seed) {
  const profits = profile.map(() => 0);
  for (const good of Object.keys(profile[0])) {
    const price = profile.reduce((left, own) => left - own[good], 8 + (seed % 1000) / 500);
    for (const [seat, own] of profile.entries()) profits[seat] += own[good] * price;
  }
  return profits;
}
