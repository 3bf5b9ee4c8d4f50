import { learn } from '../../test/learning/games.ts';
import { answerTruth, builtin } from '../../test/learning/truth.ts';
import { peakMegabytes, startService } from '../../test/support/service.ts';
import { figure, firstSeed, median, report, seeds } from '../report.ts';

const sparse = { neighbours: 2 };
const cases: [name: string, builtin: string, params: object, goal: string, epsilon: number, target: number][] = [
  ['10 players × 10 strategies', 'polymatrix', {}, 'coarse-correlated', 0.05, 300_000],
  ['10 × 10, two neighbours each', 'polymatrix', sparse, 'coarse-correlated', 0.05, 300_000],
  ['10 players × 10 strategies', 'polymatrix', {}, 'correlated', 0.05, 1_000_000],
  ['10 × 10, two neighbours each', 'polymatrix', sparse, 'correlated', 0.05, 1_000_000],
  ['24 seats × 8 strategies', 'crowding', {}, 'equilibrium', 0.02, 30_000],
];

for (const noise of ['mild', 'binary']) {
  for (const [name, simulator, params, goal, epsilon, target] of cases) {
    const queries: number[] = [];
    const regrets: number[] = [];
    let missed = 0;
    for (const seed of seeds(noise === 'mild' ? 9 : 3)) {
      const model = builtin(simulator, { ...params, seed, noise });
      const job = await learn(model, goal, { epsilon, seed });
      const answer = await job.answer();
      const truth = answerTruth(model, goal, answer);
      queries.push(job.queries);
      regrets.push(truth);
      if (job.status !== 'succeeded' || truth > answer.regret.upper) missed++;
    }
    report(
      `queries to a certificate: ${name}, ${goal}, ε = ${epsilon}, ${noise === 'mild' ? 'mild' : '0/1'} noise`,
      `${figure(median(queries))} (worst ${figure(Math.max(...queries))}; true regret at most ${figure(Math.max(...regrets))}; ` +
        `${missed} of ${queries.length} jobs missed a bound)`,
      noise === 'mild' ? figure(target) : '',
      noise === 'mild' ? median(queries) <= target : undefined,
    );
  }
}

for (const neighbours of [49, 4]) {
  const service = await startService();
  const params = { players: 50, strategies: 20, neighbours, seed: firstSeed };
  const game = await service.post('/v1/games', { simulator: { type: 'builtin', name: 'polymatrix', params } });
  const goal = { type: 'coarse-correlated' };
  const job = await service.run({ gameId: game.id, algorithm: 'no-regret', goal, epsilon: 0.05, seed: firstSeed });
  const answer = await service.get(`/v1/jobs/${job.id}/answer`);
  const memory = peakMegabytes(service.pid);
  await service.stop();
  const truth = answerTruth(builtin('polymatrix', params), goal.type, answer);
  report(
    `50 players × 20 strategies, ${neighbours} neighbours each, coarse-correlated, ε = 0.05, over HTTP`,
    `${job.status}: ${figure(job.queries)} queries, ${figure(job.progress.elapsedSeconds)} s, ${figure(memory)} MB; true regret ${figure(truth)}`,
    'under 500 MB',
    job.status === 'succeeded' && memory < 500 && truth <= answer.regret.upper,
  );
}
