import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { defineGame } from '../../src/index.ts';
import { SimulatorHost } from '../../src/simulators/host.ts';
import { FIELDS, readMean } from '../../src/stats/summary.ts';
import { scratch, startService } from '../support/service.ts';
import { batchOf, folderOf, party, runOnce } from './support.ts';

const folder = folderOf({
  'cars.json': '{"protocol": "quiesce"}',
  'cars.py': `import json, sys
for line in sys.stdin:
    request = json.loads(line)
    shape = request["configuration"].get("shape", "players")
    groups = [(role, name, count) for role, counts in request["assignment"].items() for name, count in counts.items()]
    players = [{"role": r, "strategy": s, "payoff": len(s)} for r, s, count in groups for _ in range(count)][::-1]
    roles = lambda build: {role: build([g[1:] for g in groups if g[0] == role]) for role in request["assignment"]}
    reply = {
        "players": {"players": players},
        "means": roles(lambda own: {s: len(s) for s, _ in own}),
        "lists": roles(lambda own: {s: [len(s) - 1, len(s) + 1] for s, _ in own}),
        "triples": roles(lambda own: [[s, count, len(s)] for s, count in own]),
        "groups": {"symmetry_groups": [{"role": r, "strategy": s, "count": n, "payoff": len(s)} for r, s, n in groups]},
        "fewer": {"players": players[1:]},
        "more": {"players": players + [{"role": "guest", "strategy": "other", "payoff": 1}]},
        "omitted": roles(lambda own: {own[0][0]: 1}),
        "stranger": {"host": {"other": 1}},
        "empty": {"players": []},
        "nan": {"players": [{**player, "payoff": float("nan")} for player in players]},
        "other": {"result": 1},
    }.get(shape) or sys.exit(4)
    print(json.dumps({**reply, "features": {"noise": 0.5}}), flush=True)
`,
});
mkdirSync(join(folder, 'market/script'), { recursive: true });
folderOf(
  {
    'defaults.json': '{"configuration": {"bonus": "1", "missing": "0"}}',
    'script/batch': `#!/usr/bin/env python3
import json, os, sys
assert os.path.exists("defaults.json")
spec = json.load(open(sys.argv[1] + "/simulation_spec.json"))
settings = spec["configuration"]
players = [{"role": role, "strategy": s, "payoff": str(len(s) + float(settings["bonus"]))} for role, all in spec["assignment"].items() for s in all]
for k in range(int(sys.argv[2]) - int(settings["missing"])):
    json.dump({"players": players, "features": {"noise": 0.5}}, open(f"{sys.argv[1]}/observation{k}.json", "w"))
`,
  },
  join(folder, 'market'),
);

const host = new SimulatorHost({ simulators: folder });
async function meansOf(name, params, count = 3) {
  const opening = host.open({ ...party, simulator: { type: 'local', name, params } });
  const { summaries } = await runOnce(opening, batchOf(count, 2));
  return Array.from({ length: summaries.length / FIELDS }, (_, k) => readMean(summaries, k * FIELDS));
}

test.each(['players', 'means', 'lists', 'triples', 'groups'])('quiesce: reads a reply of %s', async (shape) => {
  expect(await meansOf('cars', { shape }, 70)).toEqual([1, 3, 5, 0.5, 2, 5, 0.5]);
});

test.each([
  ['fewer', /other roles, strategies or counts/],
  ['more', /other roles, strategies or counts/],
  ['stranger', /other roles, strategies or counts/],
  ['empty', /not an observation/],
  ['nan', /not a finite number/],
  ['other', /not an observation/],
  ['crash', /exited with code 4.*not retried/],
])('quiesce: refuses a reply that does not answer the request: %s', async (shape, cause) => {
  const error = await meansOf('cars', { shape }).catch((error) => error);
  expect(error.message).toMatch(cause);
  expect(error.message).toContain('profile ["a","ccc","ccc","ddddd"]');
});

test('quiesce: a payoff that is left out is 0', async () => {
  expect(await meansOf('cars', { shape: 'omitted' })).toEqual([1, 1, 0, 0.5, 1, 1, 0.5]);
});

test('EGTAOnline: each slot has a folder of its own, a profile costs one start, and the script need not be executable', async () => {
  const starts = join(scratch(), 'starts');
  const own = folderOf({ 'race.json': '{"concurrency": 4}' });
  mkdirSync(join(own, 'race/script'), { recursive: true });
  writeFileSync(
    join(own, 'race/script/batch'),
    `#!/usr/bin/env python3
import json, os, random, sys, time
open("${starts}", "a").write(".")
scratch = os.path.dirname(__file__) + "/../scratch.json"
open(scratch, "w").write(open(sys.argv[1] + "/simulation_spec.json").read())
time.sleep(0.05)
roles = json.load(open("scratch.json"))["assignment"]
for k in range(int(sys.argv[2])):
    players = [{"role": role, "strategy": s, "payoff": random.random()} for role, all in roles.items() for s in all]
    json.dump({"players": players, "features": {"noise": 0.5}}, open(f"{sys.argv[1]}/observation{k}.json", "w"))
`,
  );
  const game = defineGame({ ...party, simulator: { type: 'local', name: 'race' } }, { simulators: own });
  const { job } = await game.estimate({ algorithm: 'global', samples: 20 });
  expect(job).toMatchObject({ status: 'succeeded', queries: 160 });
  // The job's first query goes alone. If the rest of its profile comes late, one batch of 8 checks that batches differ.
  expect([0, 8]).toContain(job.checkQueries);
  expect(readFileSync(starts).length).toBe(8 + 1 + job.checkQueries / 8);
  expect(readdirSync(join(own, 'race'))).toEqual(['script']);
  expect(readdirSync(tmpdir()).filter((name) => name.startsWith('equilibrist-slot-'))).toEqual([]);
});

test('EGTAOnline: params override defaults.json, and every observation is needed', async () => {
  expect(await meansOf('market', {})).toEqual([2, 4, 6, 0.5, 3, 6, 0.5]);
  expect(await meansOf('market', { bonus: '2' })).toEqual([3, 5, 7, 0.5, 4, 7, 0.5]);
  await expect(meansOf('market', { missing: 1 })).rejects.toThrow(/wrote 2 observation files.*asked for 3/);
});

test('their jobs say that they are not repeatable', async () => {
  const service = await startService({ args: ['--simulators', folder] });
  try {
    for (const name of ['cars', 'market']) {
      const game = await service.post('/v1/games', { ...party, simulator: { type: 'local', name } });
      const job = await service.run({ gameId: game.id, algorithm: 'global', samples: 3 });
      expect(job).toMatchObject({ status: 'succeeded', queries: 24, repeatable: false });
    }
  } finally {
    await service.stop();
  }
});

test('an observation that lists the winner first does not bias a paired bound', async () => {
  // One of the bidders wins 0.75 on average, so with three each expects 0.25, and leaving for 0.24 does not pay.
  const simulators = folderOf({
    'lottery.json': '{"protocol": "quiesce"}',
    'lottery.py': `import json, random, sys
for line in sys.stdin:
    counts = json.loads(line)["assignment"]["firm"]
    payoffs = [("bid", random.uniform(0.5, 1) * (k == 0)) for k in range(counts.get("bid", 0))] + [("leave", 0.24)] * counts.get("leave", 0)
    print(json.dumps({"players": [{"role": "firm", "strategy": s, "payoff": u} for s, u in payoffs]}), flush=True)
`,
  });
  const players = [{ name: 'firm', count: 3, strategies: ['bid', 'leave'] }];
  const game = defineGame({ players, range: [0, 1], simulator: { type: 'local', name: 'lottery' } }, { simulators });
  const estimate = await game.estimate({ goal: { type: 'pure-equilibria' }, epsilon: 0.05, delta: 1e-4 });
  const { items } = await estimate.answer();
  expect(items.map(({ profile }) => profile)).toContainEqual(['bid', 'bid', 'bid']);
});
