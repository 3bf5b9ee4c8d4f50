import { mirrorUtility } from '../game/constant-sum.ts';
import type { GameShape } from '../game/game.ts';
import { needsNoQuery } from '../game/mirror-matches.ts';
import type { Batch, BatchResult, Request, Sampler } from '../sampler/sampler.ts';
import { collect } from '../simulators/collector.ts';

/** The mirror matches that a sampler's open round asks for, answered without a simulator. Undefined if there are none. */
export function answerMirrorMatches(
  sampler: Sampler,
  game: GameShape,
  seed: number,
): { batch: Batch; result: BatchResult } | undefined {
  const utility = mirrorUtility(game);
  if (utility === undefined) return undefined;
  const seats = new Int32Array(game.players[0].count);
  const requests: Request[] = [];
  for (const request of sampler.ask()) {
    sampler.writeSeats(request.key, seats, 0);
    if (needsNoQuery(game, seats)) requests.push(request);
  }
  if (requests.length === 0) return undefined;
  const batch: Batch = {
    seed,
    keys: Int32Array.from(requests, ({ key }) => key),
    from: Int32Array.from(requests, ({ from }) => from),
    counts: Int32Array.from(requests, ({ count }) => count),
    seats: new Int32Array(requests.length * seats.length),
    keepSamples: sampler.wantsSamples === true,
  };
  for (const [entry, { key }] of requests.entries()) sampler.writeSeats(key, batch.seats, entry * seats.length);
  return { batch, result: collect(game, batch, (_seats, _seeds, _count, out) => out.fill(utility)) };
}
