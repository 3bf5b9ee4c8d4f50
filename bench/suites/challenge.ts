import { eloOfShare } from '../../src/analysis/ratings/elo.ts';
import { engineModel } from '../../test/league/support.ts';
import { runModel } from '../../test/support/jobs.ts';
import { figure, report, seeds } from '../report.ts';

const RUNS = 200;
const THRESHOLD = 0.001932;

const points = eloOfShare(0.5 + THRESHOLD);
const goal = { type: 'challenge', challenger: 'patch', champion: 'trunk', elo: [-points, points] };

/** Each true edge, with the mean games of fishtest's own test on this model, and the verdict that would be wrong. */
const cases = [
  { name: 'at the upper threshold', edge: THRESHOLD, fishtest: 27_300, wrong: false },
  { name: 'at the lower threshold', edge: -THRESHOLD, fishtest: 27_300, wrong: true },
  { name: 'between equals', edge: 0, fishtest: 42_900 },
];

for (const { name, edge, fishtest, wrong } of cases) {
  let [games, errors] = [0, 0];
  for (const seed of seeds(RUNS)) {
    const result = await runModel(engineModel(edge), { goal, seed });
    games += result.queries / RUNS;
    if ((await result.answer()).better === wrong) errors++;
  }
  const erred = wrong === undefined ? '' : `, ${errors} of ${RUNS} wrong`;
  report(
    `\`challenge\` ${name}`,
    `${figure(games)} games${erred}: ${figure(games / fishtest)}x fishtest's`,
    '1.15x',
    games <= 1.15 * fishtest,
  );
}
