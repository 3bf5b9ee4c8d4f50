import { withDesignSeat } from '../game/designs.ts';
import { type Range, seatCount } from '../game/game.ts';
import { tableSize } from '../game/space.ts';
import type { Game } from '../schemas/game.ts';
import type { Ranges, SimulatorReport } from '../schemas/simulator-report.ts';
import { fitsRange } from '../simulators/collector.ts';
import { answeringForDesigns } from '../simulators/designs.ts';
import type { Simulator } from '../simulators/simulator.ts';
import { Trial, type TrialOptions } from './trial.ts';

function rangesOf(seen: Range[], declared?: Range): Ranges {
  const observed: Range = [Math.min(...seen.map(([low]) => low)), Math.max(...seen.map(([, high]) => high))];
  return { observed, declared, fits: !declared || observed.every((value) => fitsRange(value, declared)) };
}

async function examine(game: Game, trial: Trial, seconds: number): Promise<SimulatorReport> {
  const started = performance.now();
  await trial.drawBatch();
  const answered = performance.now();
  await trial.drawUntil(answered + 750 * seconds);
  const drawn = performance.now();
  const repeats = await trial.repeatUntil(drawn + 250 * seconds);
  await trial.check();
  const seats = seatCount(game.players);
  // The seat that stands for the design comes first, and earns nothing real.
  const seen = trial.seen.slice(game.designs ? 1 : 0);
  const utilities = rangesOf(seen.slice(0, seats), game.range);
  const metrics = Object.fromEntries(
    game.metrics.map(({ name, range }, m) => [name, rangesOf([seen[seats + m]], range)]),
  );
  return {
    ok: !trial.refuted && [utilities, ...Object.values(metrics)].every(({ fits }) => fits),
    seats,
    queries: trial.queries,
    profiles: tableSize(withDesignSeat(game).players).profiles,
    profilesTried: trial.first.size,
    firstReplySeconds: (answered - started) / 1000,
    queriesPerSecond: ((trial.queries - 1) * 1000) / (drawn - answered),
    utilities,
    metrics,
    noisy: trial.noisy,
    honoursSeeds: repeats.changed === 0 && trial.checks.repeatable,
    ...repeats,
    checkQueries: trial.checkQueries,
    refuted: trial.refuted,
  };
}

/** Tries a game's simulator for about `seconds`, and says what a job would find. Throws a Problem if it fails. */
export async function examineSimulator(
  game: Game,
  open: (game: Game) => Promise<Simulator>,
  seconds: number,
  options: TrialOptions = {},
): Promise<SimulatorReport> {
  // A job would wait for a server that is down, where a check should say so.
  const simulator = await open(
    game.simulator?.type === 'http' ? { ...game, simulator: { ...game.simulator, retryMs: 0 } } : game,
  );
  try {
    return await examine(game, new Trial(withDesignSeat(game), answeringForDesigns(game, simulator), options), seconds);
  } finally {
    await simulator.close();
  }
}
