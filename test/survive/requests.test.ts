import { expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { randomSource } from '../../src/game/hash.ts';
import { folderOf } from '../simulators/support.ts';
import { builtin } from '../support/games.ts';
import { startSimulator } from '../support/service.ts';
import { generator } from './generate.ts';
import { CAPPED, contest, errorsIn, LONG, market, peakOf, seeded, serviceFor, TIMEOUT } from './support.ts';

const REQUESTS = LONG ? 12_000 : 900;

/** A larger game is deleted as soon as it is made, so that its jobs and solvers do not take all the time. */
const MOST_PROFILES = 150;

const FILES = {
  nfg: 'NFG 1 R "" { "row" "column" } { 2 2 } 3 3 4 1 1 4 0 0',
  csv: 'row,column,row_utility,column_utility\na,a,0,1\na,b,1,0\nb,a,0.5,0\nb,b,0,0.2\nb,b,0.1,0.3\n',
  jsonl: '{"first": "a", "second": "b", "winner": "first"}\n{"first": "b", "second": "a", "winner": "draw"}\n',
  pgn: '[White "a"]\n[Black "b"]\n[Result "1-0"]\n\n1-0\n\n[White "b"]\n[Black "a"]\n[Result "1/2-1/2"]\n\n1/2-1/2\n',
  gameanalysis: '{"players": {"all": 2}, "strategies": {"all": ["a"]}, "profiles": [{"all": [["a", 2, [0, 1]]]}]}',
};

function queryText(value) {
  if (Array.isArray(value)) return value.map(queryText).join(Array.isArray(value[0]) ? ';' : ',');
  return typeof value === 'string' ? value : JSON.stringify(value);
}

test(
  'requests drawn from the API description, sound or damaged, get an answer or a problem',
  async () => {
    const chance = seeded(3);
    const { random, pick } = chance;
    const simulator = await startSimulator((profile, seed, params) =>
      params?.market || params?.cost
        ? (params.market ? market : contest).simulate(profile, seed, params)
        : profile.map((name) => randomSource(seed, JSON.stringify(name).length)()),
    );
    onTestFinished(simulator.stop);
    const folder = folderOf({ 'flat.mjs': 'export default (profile) => profile.map(() => 0.5);' });
    const api = await serviceFor({ args: ['--simulators', folder], env: CAPPED });
    const description = parse(await api.get('/openapi.yaml'));
    const builtins = (await api.get('/v1/simulators')).items.filter(({ type }) => type === 'builtin');

    const definition = market.at(simulator.url, { params: { market: true } });
    const ids = { games: [], jobs: [], leases: [] };
    const recent = (kind) => pick(ids[kind].slice(-10)) ?? 'none';
    async function restock() {
      const table = {
        players: ['row', 'column'].map((name) => ({ name, strategies: ['a', 'b'] })),
        payoffs: [0, 1].map(() => [0, 1].map(() => [random(), random()])),
      };
      const addGame = async (body) => ids.games[ids.games.push((await api.post('/v1/games', body)).id) - 1];
      const addJob = async (job) => ids.jobs.push((await api.run(job)).id);
      await addGame(table);
      await addGame(builtin('zero-sum', { strategies: 3 }));
      await addJob({ gameId: await addGame(definition), epsilon: 0.2, keepSamples: true });
      await addJob({ gameId: await addGame({ ...definition, designs: market.designs }), epsilon: 0.4 });
      await addJob({
        gameId: await addGame(builtin('crowding', { seats: 2, strategies: 8 })),
        goal: { type: 'ranking' },
        maxQueries: 300,
      });
      const [player, goal] = pick([
        [contest.interval, { type: 'equilibrium' }],
        [contest.box, { type: 'equilibrium' }],
        [contest.tablesOfThree, { type: 'ranking' }],
        [contest.league, contest.challenge],
      ]);
      await addJob({ gameId: await addGame(contest.at(simulator.url, player)), goal, maxQueries: 400 });
      const external = await addGame({ ...definition, simulator: { type: 'external' } });
      ids.jobs.push((await api.post('/v1/jobs', { gameId: external, epsilon: 0.2 })).id);
      ids.leases.push((await api.post(`/v1/games/${external}/leases`, { wait: 30 })).id);
    }
    const { valid, damaged } = generator(description, chance, {
      gameId: () => recent('games'),
      extends: () => recent('games'),
      continueFrom: () => recent('jobs'),
      tableFrom: () => recent('jobs'),
      range: () => [0, 1],
      players: () =>
        pick([
          ...[[], ['__proto__'], ['constructor', '1']].map(market.players),
          contest.at(simulator.url, pick([contest.interval, contest.box, contest.tablesOfThree])).players,
        ]),
      challenger: () => pick(['bb', 'low']),
      champion: () => pick(['a', 'higher']),
      mix: () => [{ low: 0.5, higher: 0.5 }, { in: 1 }],
      profile: () => ['low', 'wait', 'in'],
      teams: () => pick(['seller,buyer', 'seller;buyer', 'row,column']),
      design: () => pick(market.designs).name,
      designs: () => pick([market.designs, ['plain', 'taxed']]),
      metric: () => pick(['price', 'welfare']),
      wait: () => 0,
      utilities: () => [[[random(), random(), random()]]],
      cursor: () => String(pick([0, 1, 5, 1e14])),
      simulator() {
        const { name, schema } = pick(builtins);
        return pick([
          builtin(name, valid(schema)).simulator,
          { type: 'local', name: 'flat' },
          { type: 'http', url: simulator.url },
          { type: 'external' },
        ]);
      },
    });
    const usual = {
      'post /v1/games': () => ({
        simulator: valid({}, 'simulator'),
        ...pick([{}, { players: valid({}, 'players'), range: [0, 1] }]),
      }),
      'post /v1/jobs': () =>
        pick([
          { epsilon: 0.3 },
          { maxQueries: 500 },
          { maxQueries: 500, goal: { type: 'ranking', player: 'seller' } },
          { maxQueries: 2000, epsilon: 0.3, goal: { type: 'best-design', metric: 'price' } },
          { maxQueries: 500, goal: contest.challenge },
          { maxQueries: 500, goal: { type: 'equilibrium' } },
          { epsilon: 0.5, algorithm: 'no-regret', goal: { type: 'correlated' } },
        ]),
    };

    function draw([path, method, { parameters = [], requestBody }]) {
      const spoil = (value) => (random() < 0.15 ? damaged(value) : value);
      const given = parameters.filter(
        (one) => one.in === 'query' && (one.required || random() < 1.5 / (parameters.length + 1)),
      );
      const query = new URLSearchParams(given.map(({ name, schema }) => [name, queryText(spoil(valid(schema, name)))]));
      // Waiting and searching take as long as they are told to.
      for (const name of ['wait', 'timeLimit', 'seconds']) if (query.get(name) > 0.2) query.set(name, '0.2');
      const id = encodeURIComponent(
        random() < 0.95
          ? recent(Object.hasOwn(ids, path.split('/')[2]) ? path.split('/')[2] : 'jobs')
          : `${pick(['%', 'é', '-'.repeat(200)])}`,
      );
      const schema = requestBody?.content['application/json']?.schema;
      // No generated address is ever sent: every `url` is the test's own simulator.
      const ownUrl = (key, value) =>
        key === 'url' ? simulator.url : key === 'wait' && Number.isFinite(value) ? Math.min(value, 0.2) : value;
      let body = requestBody && (FILES[query.get('format')] ?? FILES.csv);
      if (schema) body = JSON.stringify(spoil({ ...usual[`${method} ${path}`]?.(), ...valid(schema) }), ownUrl);
      if (random() < 0.05) body = body?.slice(0, body.length * random());
      return [method.toUpperCase(), `${path.replace('{id}', id)}?${query}`, body];
    }

    // An event stream lasts as long as its job, and has its own test. Posts have the most to vary.
    const operations = Object.entries(description.paths)
      .filter(([path]) => !path.endsWith('/events'))
      .flatMap(([path, methods]) => Object.entries(methods).map(([method, operation]) => [path, method, operation]));
    const weighted = operations.flatMap((one) => Array(usual[`${one[1]} ${one[0]}`] ? 8 : 1).fill(one));
    const faults = new Set();
    const accepted = new Set();
    const statuses = {};
    const jobsThatAre = async (status) => (await api.get(`/v1/jobs?status=${status}&limit=100000`)).items;
    async function endJobs() {
      for (const { id } of await jobsThatAre('running')) await api.post(`/v1/jobs/${id}/cancel`);
    }
    for (let k = 0; k < REQUESTS; k++) {
      if (k % 90 === 0) await endJobs().then(restock);
      const operation = pick(weighted);
      const request = draw(operation);
      const { status, headers, body } = await api.request(...request);
      statuses[status] = (statuses[status] ?? 0) + 1;
      if (status < 300) accepted.add(operation);
      else if (
        // A simulator that is tried, or a lease's result, may be at fault itself.
        (status >= 500 && !['simulator-failed', 'refuted'].includes(body.code)) ||
        !headers.get('content-type').includes('problem+json') ||
        /Cannot (read|convert)|is not a function/.test(body.detail)
      )
        faults.add(`${status} ${request.join(' ')} ${body.detail}`);
      if (status === 202) ids.jobs.push(body.id);
      if (status === 201 && body.batch) ids.leases.push(body.id);
      else if (status === 201 && (body.profiles ?? Infinity) > MOST_PROFILES) await api.delete(`/v1/games/${body.id}`);
      else if (status === 201) ids.games.push(body.id);
    }
    await endJobs();
    for (const job of await jobsThatAre('failed')) if (job.error.status === 500) faults.add(JSON.stringify(job));

    expect.soft(errorsIn(api)).toEqual([]);
    expect([...faults]).toEqual([]);
    expect(accepted.size).toBeGreaterThan(0.75 * operations.length);
    expect(peakOf(api)).toBeLessThan(2000);
    if (LONG)
      console.log(`${accepted.size} of ${operations.length} operations succeeded. Peak: ${peakOf(api)} MB.`, statuses);
  },
  TIMEOUT,
);
