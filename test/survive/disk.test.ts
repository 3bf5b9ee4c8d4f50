import { spawnSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Sqlite } from '../../src/store/sqlite.ts';
import { scratch, startSimulator } from '../support/service.ts';
import { errorsIn, eventually, LONG, market, resultOf, sameAs, serviceFor, TIMEOUT } from './support.ts';

const succeeds = (command, ...args) => spawnSync(command, args).status === 0;

/** Each sets up a place for the database, or returns nothing where it cannot. `fail` stops all writes until `mend`. */
const troubles = {
  'a full disk'() {
    const folder = scratch();
    if (!succeeds('mount', '-t', 'tmpfs', '-o', 'size=64m', 'tmpfs', folder)) return undefined;
    onTestFinished(() => succeeds('umount', '--lazy', folder));
    const filler = join(folder, 'filler');
    const fail = () => expect(() => writeFileSync(filler, Buffer.alloc(2 ** 26))).toThrow(/ENOSPC/);
    return { folder, status: 507, restarts: true, fail, mend: () => rmSync(filler) };
  },
  'a limit on the size of files'() {
    if (!succeeds('prlimit', '--version')) return undefined;
    const limit = ({ pid }, bytes) => expect(succeeds('prlimit', `--pid=${pid}`, `--fsize=${bytes}:`)).toBe(true);
    return { folder: scratch(), status: 507, fail: (api) => limit(api, 1), mend: (api) => limit(api, 'unlimited') };
  },
  "another program's lock"() {
    let holder = null;
    const fail = ({ db }) => {
      holder = new Sqlite(db, { timeout: 60_000 }).exec('BEGIN IMMEDIATE');
    };
    return { folder: scratch(), status: 503, fail, mend: () => holder.close() };
  },
};

test.for(Object.keys(troubles))(
  'under %s writes are refused, reads go on, and jobs wait and then end as in a calm run',
  { timeout: TIMEOUT },
  async (name, { skip }) => {
    const trouble = troubles[name]();
    if (!trouble) return skip('this machine or user cannot set it up');
    let open = Promise.resolve();
    const simulator = await startSimulator(market.simulate, () => open);
    onTestFinished(simulator.stop);
    let api = await serviceFor({ db: join(trouble.folder, 'test.db') });
    const definition = market.at(simulator.url, { maxBatch: 100 });
    const request = { gameId: (await api.post('/v1/games', definition)).id, epsilon: 0.06, seed: 3, keepSamples: true };
    const first = await api.post('/v1/jobs', request);
    const calm = await resultOf(api, first.id);

    for (let round = 0; round < (LONG ? 5 : 1); round++) {
      // A fresh start empties the log, whose old space would otherwise take the next writes.
      if (round > 0) {
        await api.stop();
        api = await serviceFor({ db: api.db });
      }
      let release = null;
      open = new Promise((resolve) => {
        release = resolve;
      });
      const { id } = await api.post('/v1/jobs', request);
      await eventually(async () => (await api.get(`/v1/jobs/${id}`)).status).toBe('running');
      trouble.fail(api);
      release();
      const waits = () => eventually(async () => (await api.get(`/v1/jobs/${id}`)).notice).toMatch(/cannot save/);
      await waits();

      for (const [method, path, body] of [
        ['POST', '/v1/games', definition],
        ['POST', '/v1/games/import?format=nfg', 'NFG 1 R "" { "a" } { 2 } 1 2'],
        ['POST', '/v1/jobs', request],
        ['POST', `/v1/jobs/${id}/cancel`],
        ['DELETE', `/v1/jobs/${id}`],
      ]) {
        expect((await api.request(method, path, body)).status, `${method} ${path}`).toBe(trouble.status);
      }
      if (trouble.restarts) {
        await api.stop('SIGKILL');
        api = await serviceFor({ db: api.db });
      }
      await waits();
      expect(await resultOf(api, first.id)).toEqual(calm);

      trouble.mend(api);
      expect(await resultOf(api, id)).toEqual(sameAs(calm));
      expect((await api.get('/v1/jobs')).items).toHaveLength(round + 2);
    }
    expect((await api.get('/v1/games')).items).toHaveLength(1);
    expect(errorsIn(api)).toEqual([]);
    expect(await api.stop()).toBe(0);
  },
);
