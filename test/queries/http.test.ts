import { setTimeout } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { z } from 'zod';
import { randomSource } from '../../src/game/hash.ts';
import { provenance, queries } from '../../src/queries/index.ts';
import { playersOf } from '../analysis/games.ts';
import { startService, startSimulator } from '../support/service.ts';

const exact = (value) => {
  const near = expect.closeTo(value, 9);
  return { estimate: near, lower: near, upper: near };
};

let api;
let simulator;
let chicken;
let market;

/** Asks a query, and checks that the reply has the declared fields and no others. */
async function query(source, path, body) {
  const reply = await (body ? api.post(`${source}/${path}`, body) : api.get(`${source}/${path}`));
  expect(z.object({ ...provenance.shape, ...queries[path.split('?')[0]].reply }).parse(reply)).toEqual(reply);
  return reply;
}

async function knownGame(
  payoffs,
  players = playersOf([
    [1, payoffs.length],
    [1, payoffs[0].length],
  ]),
) {
  return `/v1/games/${(await api.post('/v1/games', { players, payoffs })).id}`;
}

/** Three firms choose whether to enter a market that pays two of them. A regulator is better off when it is lax. */
function entry([rule, ...firms], seed) {
  const random = randomSource(seed);
  const entrants = firms.filter((choice) => choice === 'in').length;
  const truth = [rule === 'lax' ? 2 : 1, ...firms.map((choice) => (choice === 'in' ? 3.5 - entrants : 1))];
  return { utilities: truth.map((utility) => utility + random() - 0.5), metrics: [4 - entrants + random() - 0.5] };
}

beforeAll(async () => {
  [api, simulator] = await Promise.all([startService(), startSimulator(entry)]);
  chicken = await knownGame(
    [
      [
        [3, 3],
        [1, 4],
      ],
      [
        [4, 1],
        [0, 0],
      ],
    ],
    ['row', 'column'].map((name) => ({ name, strategies: ['yield', 'dare'] })),
  );
  market = await api.post('/v1/games', {
    players: [
      { name: 'regulator', strategies: ['strict', 'lax'] },
      { name: 'firm', count: 3, strategies: ['out', 'in'] },
    ],
    range: [0, 3],
    metrics: [{ name: 'price', range: [0, 5] }],
    simulator: { type: 'http', url: simulator.url },
  });
});

afterAll(async () => {
  simulator.stop();
  await api.stop();
});

describe('the game of chicken', () => {
  it('has two pure equilibria and a mixed one', async () => {
    expect((await query(chicken, 'equilibria')).items.map(({ profile }) => profile)).toEqual([
      ['yield', 'dare'],
      ['dare', 'yield'],
    ]);
    const { items, complete } = await query(chicken, 'equilibria?concept=nash');
    expect(complete).toBe(true);
    expect(items.map(({ utilities }) => utilities).sort((a, b) => a[0].estimate - b[0].estimate)).toEqual(
      [
        [1, 4],
        [2, 2],
        [4, 1],
      ].map((pair) => pair.map(exact)),
    );
  });

  it.each([
    [1, false],
    [2, false],
    [3, true],
  ])('with limit=%d has complete = %s', async (limit, complete) => {
    const reply = await query(chicken, `equilibria?concept=nash&limit=${limit}`);
    expect([reply.items.length, reply.complete]).toEqual([limit, complete]);
  });

  it.each(['correlated', 'coarse-correlated'])('has %s equilibria that pay from 5/3 to 8/3', async (concept) => {
    const [best] = (await query(chicken, `equilibria?concept=${concept}`)).items;
    expect(best).toMatchObject({ utilities: [exact(8 / 3), exact(8 / 3)], regret: exact(0) });
    const { distribution } = best;
    expect(await query(chicken, 'regret', { distribution })).toMatchObject({
      swapRegret: exact(0),
      externalRegret: exact(0),
    });
    const [worst] = (await query(chicken, `equilibria?concept=${concept}&objective=min-welfare`)).items;
    expect(worst.welfare).toEqual(exact(5 / 3));
  });

  it('says what each strategy earns against a mix', async () => {
    const reply = await query(chicken, 'regret', { mix: [{ yield: 1 }, { yield: 0.75, dare: 0.25 }] });
    expect(reply.regret).toEqual(exact(0.75));
    expect(reply.deviations.map(({ utility }) => utility)).toEqual([2.5, 3, 3, 4].map(exact));
  });

  it.each([
    ['', 3],
    ['kind=power&rho=1&weights=', 3],
    ['rho=inf', 4],
    ['rho=-Infinity', 3],
    ['rho=2&weights=0.9,0.1', Math.sqrt(14.5)],
    ['kind=gini&weights=0.8,0.2', 3],
  ])('has the greatest welfare?%s of %d', async (params, value) => {
    const { max, min } = await query(chicken, `welfare?${params}`);
    expect(max.value).toEqual(exact(value));
    expect(min.witnesses).toEqual([{ profile: ['dare', 'dare'], value: exact(0) }]);
  });

  it('secures 1 by yielding, and loses a sixth of its welfare in equilibrium', async () => {
    expect((await query(chicken, 'maximin?player=column')).items).toMatchObject([
      { player: 'column', value: exact(1), mix: { yield: 1 }, adversarialValues: { yield: exact(1), dare: exact(0) } },
    ]);
    expect(await query(chicken, 'anarchy')).toMatchObject({ priceOfAnarchy: exact(1.2), stabilityGap: exact(0.5) });
  });

  it('is solved by yielding when both are one team', async () => {
    const { items } = await query(chicken, 'equilibria?teams=row,column');
    expect(items).toMatchObject([{ profile: ['yield+yield'], utilities: [exact(3)] }]);
    expect((await query(chicken, 'equilibria?teams=row;column')).total).toBe(2);
  });
});

describe('matching pennies', () => {
  it('points to nash, has no price of anarchy and no power mean, and secures 0 by mixing', async () => {
    const game = await knownGame([
      [
        [1, -1],
        [-1, 1],
      ],
      [
        [-1, 1],
        [1, -1],
      ],
    ]);
    expect(await query(game, 'equilibria')).toMatchObject({ items: [], note: expect.stringContaining('concept=nash') });
    expect((await query(game, 'anarchy')).priceOfAnarchy).toEqual({ estimate: null, lower: null, upper: null });
    expect((await query(game, 'maximin')).items[0]).toMatchObject({ value: exact(0), mix: { s0: 0.5, s1: 0.5 } });
    expect((await query(game, 'equilibria?concept=correlated')).items[0].distribution).toHaveLength(4);
    for (const path of ['welfare?rho=0', 'anarchy?rho=2', 'maximin?teams=p0,p1&teamRho=0.5']) {
      const { status, body } = await api.request('GET', `${game}/${path}`);
      expect([status, body.detail]).toEqual([422, expect.stringContaining('needs non-negative utilities')]);
    }
  });
});

it.each(
  [
    ['welfare?weights=1', /weights: give one weight for each of the 2 seats/],
    ['welfare?weights=0.5,0.6', /weights: the entries sum to 1.1/],
    ['welfare?weights=1.5,-0.5', /weights: no entry may be negative/],
    ['welfare?weights=0.5,half', /weights\[1\]/],
    ['welfare?rho=big', /rho: must be a number/],
    ['welfare?kind=gini&weights=0.2,0.8', /worst-off first/],
    ['welfare?kind=gini&rho=2', /rho: Gini welfare has no power/],
    ['maximin?player=nobody', /player: there is no player "nobody"/],
    ['dominance?strength=weak&mixed=true', /mixed: applies to strength=strict/],
    ['rankings?alpha=0', /alpha/],
    ['equilibria?concept=nash&tolerance=1', /tolerance: applies to concept=pure/],
    ['utilities?teams=row,column;row', /teams: player "row" is named twice/],
    ['utilities?teams=row,nobody', /teams: there is no player "nobody"/],
    ['utilities?teams=row,column&teamWeights=1', /teamWeights: give one weight for each of the 2 seats/],
    ['utilities?teamRho=0', /teams: is required/],
    ['regret', /exactly one of/, {}],
    ['regret', /exactly one of/, { profile: ['dare', 'dare'], mix: [{ dare: 1 }, { dare: 1 }] }],
    ['regret', /mix\[1\]: the entries sum to 0.9/, { mix: [{ dare: 1 }, { dare: 0.9 }] }],
    ['regret', /distribution: the entries sum to 0/, { distribution: [] }],
    ['regret', /distribution\[0\].profile\[1\]/, { distribution: [{ profile: ['dare', 'run'], probability: 1 }] }],
  ].map(([path, detail, body]) => ({ path, detail, body })),
)('$path is refused with $detail', async ({ path, detail, body }) => {
  const reply = await api.request(body ? 'POST' : 'GET', `${chicken}/${path}`, body);
  expect([reply.status, reply.body.detail]).toEqual([400, expect.stringMatching(detail)]);
});

describe('a simulated game with a count and a metric', () => {
  const holding = (value) => expect.toSatisfy(({ lower, upper }) => lower <= value && value <= (upper ?? Infinity));
  const mix = [{ lax: 1 }, { out: 0.25, in: 0.75 }];

  /** What must hold however few samples there are. */
  async function expectSoundAnswers(job) {
    const { items } = await query(job, 'equilibria');
    expect(items).toContainEqual(
      expect.objectContaining({ profile: ['lax', 'out', 'in', 'in'], metrics: { price: holding(2) } }),
    );
    expect(await query(job, 'regret', { mix })).toMatchObject({
      regret: holding(0),
      utilities: [holding(2), holding(1)],
      metrics: { price: holding(1.75) },
    });
    expect((await query(job, 'welfare')).max.value).toEqual(holding(6.5 / 4));
    expect((await query(job, 'welfare?rho=0')).max.value).toEqual(holding(5 ** 0.25));
    expect((await query(job, 'maximin')).items.map(({ value }) => value)).toEqual([holding(2), holding(1)]);
    expect((await query(job, 'anarchy')).priceOfAnarchy).toEqual(holding(6.5 / 6));
    expect((await query(job, 'dominance')).items).toContainEqual(expect.objectContaining({ strategy: 'strict' }));
    expect((await query(job, 'maximin?teams=firm')).items[0].value).toEqual(holding(1.5));
  }

  it('answers every query on a finished job', async () => {
    const { id } = await api.run({ gameId: market.id, epsilon: 0.05, seed: 1 });
    const job = `/v1/jobs/${id}`;
    await expectSoundAnswers(job);
    expect(await query(`/v1/games/${market.id}`, 'equilibria')).toMatchObject({
      jobId: id,
      items: [{ certain: true }],
    });
    expect((await query(job, 'equilibria?concept=nash')).items).toMatchObject([
      { mix: [{ lax: 1 }, { in: expect.closeTo(0.75, 1) }], metrics: { price: {} } },
    ]);
    const [best] = (await query(job, 'equilibria?concept=correlated')).items;
    expect(best.regret.upper).toBeLessThan(0.1);
    expect((await query(job, 'dominance')).items).toMatchObject([
      { by: { lax: 1 }, certain: true, margin: holding(1) },
    ]);
    expect(await query(job, 'rankings')).toMatchObject({ openComparisons: 0, comparisons: 10 });
    expect((await query(job, 'rankings?limit=1')).items[0].profile).toEqual(['lax', 'out', 'in', 'in']);
  });

  it("gives a team its profile's samples, and the mean of its seats' plain means", async () => {
    const job = `/v1/jobs/${(await api.run({ gameId: market.id, epsilon: 0.3, seed: 1 })).id}`;
    const { items: seats } = await query(job, 'utilities');
    const { items: teams } = await query(job, 'utilities?teams=firm');
    for (const { profile, player, samples, mean, variance } of teams) {
      const [firms, rule] = [profile[0].split('+'), profile[1]];
      const own = seats.filter((item) => `${item.profile}` === `${[rule, ...firms]}` && item.player === player);
      const means = (player === 'firm' ? firms : [rule]).map((name) => own.find((item) => item.strategy === name).mean);
      expect([samples, variance]).toEqual([own[0].samples, null]);
      expect(mean).toBeCloseTo(means.reduce((a, b) => a + b) / means.length, 12);
    }
    expect(teams).toHaveLength(16);
  });

  it('gives wider bounds when the budget ran out, with open comparisons', async () => {
    const job = `/v1/jobs/${(await api.run({ gameId: market.id, epsilon: 0.01, maxQueries: 80, seed: 1 })).id}`;
    await expectSoundAnswers(job);
    const { jobStatus, openComparisons, open } = await query(job, 'rankings');
    expect([jobStatus, open.length]).toEqual(['exhausted', openComparisons]);
    expect(openComparisons).toBeGreaterThan(0);
  });

  it('gives bounds where profiles are unsampled, and 409 where it needs estimates', async () => {
    const job = `/v1/jobs/${(await api.run({ gameId: market.id, epsilon: 0.01, maxQueries: 3, seed: 1 })).id}`;
    await expectSoundAnswers(job);
    expect((await query(job, 'welfare')).max.value.estimate).toBe(null);
    for (const path of ['equilibria?concept=nash', 'equilibria?concept=correlated', 'rankings']) {
      const { status, body } = await api.request('GET', `${job}/${path}`);
      expect([status, body.detail]).toEqual([409, expect.stringMatching(/no samples, such as \["/)]);
    }
  });
});

describe('a game too large to solve', () => {
  let game;
  beforeAll(async () => {
    const random = randomSource(7);
    game = await knownGame(Array.from({ length: 80 }, () => Array.from({ length: 80 }, () => [random(), random()])));
  });

  it.each(['concept=nash&limit=100000', 'concept=correlated&objective=min-welfare'])(
    'gets what %s has found at its time limit',
    async (params) => {
      const { items, complete, note } = await query(game, `equilibria?${params}&timeLimit=1`);
      expect([complete, note]).toEqual([false, expect.stringContaining('timeLimit')]);
      expect(items[0].regret.upper).toBeLessThan(1e-8);
    },
  );

  it('is ranked by alpha-rank', async () => {
    const { items } = await query(game, 'rankings?limit=6400');
    expect(items.reduce((sum, { mass }) => sum + mass.estimate, 0)).toBeCloseTo(1, 9);
  });

  it('frees the threads of solvers whose clients left', async () => {
    const leaving = new AbortController();
    // More than the service has threads for queries.
    const abandoned = Array.from({ length: 12 }, (_, k) => {
      const concept = k % 2 ? 'nash&limit=100000' : 'correlated&objective=min-welfare';
      return fetch(`${api.url}${game}/equilibria?timeLimit=3600&concept=${concept}`, { signal: leaving.signal });
    });
    await setTimeout(500);
    leaving.abort();
    expect((await Promise.allSettled(abandoned)).every(({ status }) => status === 'rejected')).toBe(true);
    // With every thread still solving, this would wait for an hour.
    expect((await query(chicken, 'equilibria')).total).toBe(2);
  });
});
