import { describe, expect, test } from 'vitest';
import { mixCandidate } from '../../src/certify/candidate.ts';
import { Certificate } from '../../src/certify/certificate.ts';
import { RoundQueue } from '../../src/core/round.ts';
import { randomSource } from '../../src/game/hash.ts';
import { PlayLog } from '../../src/learning/play-log.ts';
import { collect } from '../../src/simulators/collector.ts';
import { modelOf } from '../support/jobs.ts';
import { distributionTruth } from './truth.ts';

function run(model, candidate, options) {
  const certificate = new Certificate(model, candidate, { firstSample: 0, samples: 2 ** 29, ...options });
  let status = certificate.advance(Infinity);
  for (; status === 'running'; status = certificate.advance(Infinity)) {
    const queue = new RoundQueue(() => certificate.ask(), certificate, model, options);
    while (queue.unsent > 0) {
      const batch = queue.take(Infinity);
      certificate.tell(batch, collect(model, batch, model.draw).summaries);
    }
  }
  return Object.assign(certificate, { status });
}

/** A game that pays 0 or 1, independently at each profile and seat. */
function coins(players, expected) {
  function sample(seats, seed) {
    const random = randomSource(
      seed,
      seats.reduce((key, strategy) => 31 * key + strategy, 7),
    );
    return expected(seats).map((mean) => Number(random() < mean));
  }
  return modelOf({ players, range: [0, 1] }, sample, expected);
}

function logOf(model, profiles) {
  const log = new PlayLog(model.players, 0, new Map());
  for (const profile of profiles) log.add(Int32Array.from(profile));
  return { candidate: log.candidate(0, profiles.length), distribution: log.distribution(0, profiles.length) };
}

const strategies = ['a', 'b', 'c'];
const solo = coins([{ name: 'solo', strategies }], ([s]) => [[0.4, 0.6, 0.55][s]]);
const pair = coins(
  ['row', 'column'].map((name) => ({ name, strategies })),
  ([row, column]) => [row === (column + 1) % 3 ? 0.6 : 0.4, 0.5],
);
const crowd = coins([{ name: 'crowd', count: 3, strategies }], (seats) =>
  Array.from(seats, (own) => 0.9 - 0.1 * own - 0.2 * seats.filter((s) => s === own).length),
);

const cases = [
  ['a mix', solo, 'external', { candidate: mixCandidate(solo.players, [Float64Array.of(0.8, 0, 0.2)]) }, 0.17],
  [
    'a distribution',
    pair,
    'external',
    logOf(pair, [
      [0, 0],
      [0, 0],
      [0, 0],
      [1, 1],
    ]),
  ],
  [
    'swap regret',
    pair,
    'swap',
    logOf(pair, [
      [0, 0],
      [1, 1],
      [2, 2],
    ]),
  ],
  [
    'seats of one player',
    crowd,
    'external',
    logOf(crowd, [
      [0, 0, 0],
      [0, 0, 2],
    ]),
  ],
  [
    'swap regret of seats',
    crowd,
    'swap',
    logOf(crowd, [
      [0, 0, 0],
      [0, 2, 2],
      [1, 1, 1],
    ]),
  ],
];

describe.each(cases)('%s', (_, model, kind, { candidate, distribution }, known) => {
  const truth = known ?? distributionTruth(model, distribution, kind);

  test('with a true regret just above ε, passes in at most δ of the trials', () => {
    const [trials, delta] = [100, 0.2];
    let passed = 0;
    for (let seed = 0; seed < trials; seed++) {
      const options = { epsilon: truth - 1e-4, delta, seed, maxDraws: 600, kind, patient: true };
      if (run(model, candidate, options).status === 'passed') passed++;
    }
    expect(passed).toBeLessThanOrEqual(delta * trials);
  });

  test('passes when ε is a little larger, and estimates the true regret', () => {
    const certificate = run(model, candidate, { epsilon: truth + 0.03, delta: 0.01, seed: 1, maxDraws: 1e6, kind });
    expect(certificate.status).toBe('passed');
    expect(certificate.regret().upper).toBeGreaterThanOrEqual(truth);
    expect(Math.abs(certificate.regret().estimate - truth)).toBeLessThan(4 * Math.sqrt(0.5 / certificate.draws));
  });

  test('gives up early when ε is far too small', () => {
    const certificate = run(model, candidate, { epsilon: truth / 4, delta: 0.05, seed: 1, maxDraws: 1e6, kind });
    expect(certificate.status).toBe('failed');
    expect(certificate.draws).toBeLessThan(5000);
  });
});

test('a rare large gain is not overlooked', () => {
  const rare = coins([{ name: 'solo', strategies: ['safe', 'lottery'] }], ([s]) => [0.0201 * s]);
  const candidate = mixCandidate(rare.players, [Float64Array.of(1, 0)]);
  const statuses = Array.from(
    { length: 300 },
    (_, seed) => run(rare, candidate, { epsilon: 0.02, delta: 0.1, seed, maxDraws: 500 }).status,
  );
  expect(statuses.filter((status) => status === 'passed').length).toBeLessThanOrEqual(30);
});

test('a deviation that has passed is tried no more', () => {
  const many = Array.from({ length: 30 }, (_, s) => `s${s}`);
  const model = coins([{ name: 'solo', strategies: many }], ([s]) => [s < 2 ? 0.7 : 0.1]);
  const mix = [Float64Array.from(many, (_, s) => Number(s === 0))];
  const certificate = run(model, mixCandidate(model.players, mix), {
    epsilon: 0.02,
    delta: 0.05,
    seed: 1,
    maxDraws: 1e6,
  });
  expect(certificate.status).toBe('passed');
  expect(certificate.queries / certificate.draws).toBeLessThan(3);
});
