import { Pool } from 'undici';
import type { GameShape } from '../game/game.ts';
import { Problem } from '../problem.ts';
import type { HttpSpec } from '../schemas/simulator.ts';
import { Exchange } from './protocol.ts';
import type { Simulator } from './simulator.ts';

export function httpSimulator(game: GameShape, spec: HttpSpec): Simulator {
  const url = new URL(spec.url);
  const concurrency = spec.concurrency ?? 8;
  const pool = new Pool(url.origin, { connections: concurrency });
  return {
    concurrency,
    maxBatch: spec.maxBatch ?? 10_000,
    async run(batch, { signal }) {
      const exchange = new Exchange(game, batch);
      const reply = await pool.request({
        method: 'POST',
        path: url.pathname + url.search,
        headers: { 'content-type': 'application/json', ...spec.headers },
        body: JSON.stringify({ params: spec.params ?? {}, batch: exchange.entries }),
        signal,
      });
      if (reply.statusCode !== 200) throw new Problem(502, `The simulator answered with status ${reply.statusCode}.`);
      return exchange.read(await reply.body.json());
    },
    close: () => pool.destroy(),
  };
}
