import { describe, expect, test } from 'vitest';
import { jobOptions } from '../../src/core/job-schemas.ts';
import { RoundQueue } from '../../src/core/round.ts';
import { sourceOf } from '../../src/core/source.ts';
import { withDesignSeat } from '../../src/game/designs.ts';
import { boundTable } from '../../src/samples/later-queries.ts';
import { SampleStore } from '../../src/samples/store.ts';
import { collect } from '../../src/simulators/collector.ts';

const game = {
  players: [{ name: 'trader', count: 4, strategies: ['a', 'b'] }],
  range: [0, 2],
  metrics: [{ name: 'luck', range: [0, 1] }],
};

const luckOf = (seed) => (seed % 1000) / 1000;

/** A job's store, with the blocks that it has saved. */
function open(id, { saved = new Map(), goal = { type: 'equilibrium' }, ...changes } = {}) {
  const settings = { ...jobOptions.parse({ goal, epsilon: 0.1 }), seed: 1, algorithm: 'search' };
  const store = new SampleStore({ id, game: { ...game, ...changes }, settings, saved: new Map(saved) });
  store.use('draws');
  const save = () => new Map([...saved, ...[...store.save()].map(([key, block]) => [key, block.slice()])]);
  return { store, job: store.job.designs[0], samples: store.job.designs[0].samples, save };
}

/** Answers the open round's first `queries`. A seat earns its strategy's number plus the seed's luck. */
function answer(store, queries = Infinity) {
  const drawn = withDesignSeat(store.job.game);
  const batch = new RoundQueue(() => store.missing(), store, drawn, { ...store.job.settings, keepSamples: true }).take(
    queries,
  );
  const result = collect(drawn, batch, (seats, [seed], _, out) =>
    out.set([...Array.from(seats, (strategy) => Math.min(1, strategy) + luckOf(seed)), luckOf(seed)]),
  );
  store.add(batch, result);
}

function playRound(store) {
  store.openRound();
  answer(store);
  store.closeRound();
}

const MIXED = [1, 0, 1, 0];
const MOVED = [0, 0, 1, 0];

describe('the store of samples', () => {
  test('runs the profiles of a draw on one seed, with their seats as given, and pays once for a repeat', () => {
    const { store, samples } = open('one');
    samples.order([MIXED, MOVED, MIXED]);
    playRound(store);
    const [draw] = samples.since(0);
    expect(samples.queries).toBe(2);
    expect([0, 1, 2].map((k) => draw.utility(k, 0) - draw.metric(k, 0))).toEqual(
      [1, 0, 1].map((u) => expect.closeTo(u)),
    );
    expect(draw.utility(0, 2)).toBe(draw.utility(1, 2));
  });

  test('never gives a sample number twice, in a job or in those that continue it', () => {
    const numbers = [];
    let saved = new Map();
    for (const id of ['one', 'one', 'two', 'three']) {
      const { store, samples, save } = open(id, { saved });
      const first = samples.nextSample;
      for (let k = 0; k < 5; k++) samples.order([MIXED]);
      playRound(store);
      numbers.push(...Array.from(samples.since(first), ({ sample }) => sample));
      saved = save();
    }
    expect(new Set(numbers).size).toBe(20);
    expect([...open('four', { saved }).samples.since(0)].map(({ sample }) => sample)).toEqual(numbers);
  });

  test('moves a job that is given a mix far from the seeds of other jobs', () => {
    const starts = [{ a: 1 }, { b: 1 }].map(
      (mix) => open('one', { goal: { type: 'regret', mix: [mix] } }).samples.nextSample,
    );
    const all = [open('one').samples.nextSample, ...starts].sort((a, b) => a - b);
    expect(Math.min(all[1] - all[0], all[2] - all[1])).toBeGreaterThan(1e6);
  });

  test('moves two jobs that continue one job apart, if one is given a mix', () => {
    const regretOf = (a) => ({ type: 'regret', mix: [{ a, b: 1 - a }] });
    const gaps = Array.from({ length: 19 }, (_, k) => {
      const goal = regretOf((k + 1) / 20);
      const saved = open('base', { goal }).save();
      const searching = open('one', { saved }).samples.nextSample;
      expect(open('two', { saved, goal }).samples.nextSample).toBe(searching);
      return open('two', { saved, goal: regretOf(0) }).samples.nextSample - searching;
    });
    // A gap is short by chance, about once in 50.
    expect(gaps.filter((gap) => gap < 10_000).length).toBeLessThanOrEqual(2);
  });

  test('counts a stopped round up to its first gap, and has the next job complete it', () => {
    const first = open('one');
    for (let k = 0; k < 4; k++) first.samples.order([MIXED, MOVED]);
    first.store.openRound();
    answer(first.store, 3);
    first.store.closeRound();
    expect(Array.from(first.samples.since(0), ({ index }) => index)).toEqual([0]);

    const next = open('two', { saved: first.save() });
    answer(next.store);
    next.store.closeRound();
    expect([next.samples.queries, [...next.samples.since(0)].length]).toEqual([5, 4]);
    const table = next.samples.openTable();
    expect(table.scattered.count(table.space.parse(['a', 'a', 'b', 'b']))).toBe(4);
  });

  test('bounds a cell from draws, in which runs that share a seed count once', () => {
    const { store, job, samples, save } = open('one');
    boundTable(job, 0.05);
    for (let k = 0; k < 400; k++) samples.order([MIXED, [0, 0, 1, 1]]);
    playRound(store);
    const { table, estimate } = sourceOf(game, { id: 'one' }, save());
    const profile = table.space.parse(['a', 'a', 'b', 'b']);
    const cell = table.space.index(profile, 0, 1);
    expect(table.pooledCount(profile)).toBe(400);
    expect(estimate.lower[cell]).toBeLessThan(1.4995);
    expect(estimate.upper[cell]).toBeGreaterThan(1.4995);
    expect(estimate.upper[cell] - estimate.lower[cell]).toBeLessThan(0.25);
  });

  test('keeps added strategies and draws under their names when an extension moves them', () => {
    const first = open('one');
    const added = first.samples.addStrategy(0, 'c');
    first.store.job.designs[0].samples.input.keepsTable = false;
    first.samples.order([[added, 0, 1, 0]]);
    playRound(first.store);
    const players = [{ ...game.players[0], strategies: ['z', 'b', 'a'] }];
    const { job, samples } = open('two', { saved: first.save(), players, ancestors: ['old'] });
    const [draw] = samples.since(0);
    expect(Array.from(draw.profile(0), (strategy) => job.game.players[0].strategies[strategy])).toEqual([
      'c',
      'a',
      'b',
      'a',
    ]);
  });

  test('gives the designs of one round the same seeds', () => {
    const { store } = open('one', { designs: ['x', 'y'].map((name) => ({ name, params: {} })) });
    for (const { samples } of store.job.designs) for (const profile of [MIXED, MOVED]) samples.order([profile]);
    playRound(store);
    const [x, y] = store.job.designs.map(({ samples }) =>
      Array.from(samples.since(0), (draw) => [draw.sample, draw.metric(0, 0)]),
    );
    expect(x).toEqual(y);
    expect(x[0]).not.toEqual(x[1]);
  });

  test("hands a method's state, with its infinities, to a resumed job, and a copy to a continued one", () => {
    const first = open('one');
    first.job.state.own('method', { best: 0 }).best = -Infinity;
    const saved = first.save();
    expect(open('one', { saved }).job.state.own('method', {})).toEqual({ best: -Infinity });
    const third = open('three', { saved: open('two', { saved }).save() }).job.state;
    expect([third.own('method', {}), third.inherited('method')]).toEqual([{}, { best: -Infinity }]);
  });
});

test("a query on a job's draws bounds a deviation's gain by pairs, in which shared luck cancels", () => {
  const { store, job, samples, save } = open('one');
  boundTable(job, 0.05);
  for (let k = 0; k < 400; k++) samples.order([MOVED, MIXED, [0, 1, 1, 0]]);
  playRound(store);
  const { table, estimate } = sourceOf(game, { id: 'one' }, save());
  const here = table.space.index(table.space.parse(['a', 'a', 'a', 'b']), 0, 0);
  const there = table.space.index(table.space.parse(['a', 'a', 'b', 'b']), 0, 1);
  const [lower, upper] = [estimate.pairs.lower(there, here), -estimate.pairs.lower(here, there)];
  expect(estimate.pairs.mean(there, here)).toBeCloseTo(1, 9);
  expect([lower < 1, lower > 0.94, upper > 1, upper < 1.06]).toEqual([true, true, true, true]);
  expect(lower).toBeGreaterThan(estimate.lower[there] - estimate.upper[here]);
});
