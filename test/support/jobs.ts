import { setImmediate } from 'node:timers/promises';
import { forecastJob } from '../../src/core/forecast.ts';
import { jobOptions } from '../../src/core/job-schemas.ts';
import { stampGame } from '../../src/core/new-game.ts';
import { newJob } from '../../src/core/new-job.ts';
import { Runner, SUSPEND } from '../../src/core/runner.ts';
import { sourceOf } from '../../src/core/source.ts';
import { randomSource } from '../../src/game/hash.ts';
import { ProfileSpace } from '../../src/game/space.ts';
import { algorithmOf } from '../../src/methods/choose.ts';
import { SampleStore } from '../../src/samples/store.ts';
import { collect } from '../../src/simulators/collector.ts';

/** A model from `sample(seats, seed)`, which returns each seat's utility and then the metrics. */
export function modelOf({ players, range, metrics = [] }, sample, expected) {
  function draw(seats, seeds, count, out) {
    for (let j = 0; j < count; j++) {
      const values = sample(seats, seeds[j]);
      for (let k = 0; k < values.length; k++) out[k * count + j] = values[k];
    }
  }
  return { players: players.map((player) => ({ count: 1, ...player })), range, metrics, draw, expected };
}

/** A model's true utility per index. */
export function truthOf(model) {
  const space = new ProfileSpace(model.players);
  const truth = new Float64Array(space.indices);
  const seats = new Int32Array(space.seats);
  for (let profile = 0; profile < space.profiles; profile++) {
    space.writeSeats(profile, seats);
    const utilities = model.expected(seats);
    let seat = 0;
    for (const slot of space.slots(profile)) {
      truth[slot.index] = utilities[seat];
      seat += slot.seats;
    }
  }
  return { space, estimate: truth, lower: truth, upper: truth };
}

/**
 * Runs a job on a model in this thread, with no database. `after` is an earlier result to continue from, `resume` one
 * to take up where it was suspended, and `simulator` overrides fields of the simulator. With `jitter`, a source of
 * random numbers, batches return out of order. With `spec`, the game has that `simulator`, and the job checks it.
 */
export async function runModel(
  model,
  options,
  { after, resume, simulator, spec, jitter, signal = new AbortController().signal, table } = {},
) {
  const game = resume?.game ?? stampGame('test', 'simulated', model);
  if (spec) game.simulator = spec;
  if (after) game.ancestors = [after.game.id];
  const parsed = jobOptions.parse({ ...options, continueFrom: after?.job.id });
  const job = resume ? structuredClone(resume.job) : newJob(game, parsed, { continued: after });
  const saved = new Map((resume ?? after)?.saved);
  const history = [...(resume?.history ?? [])];
  const input = { id: job.id, game, settings: job.settings, saved, table };
  await new Runner(job, input, {
    openSimulator: () => ({
      concurrency: 1,
      maxBatch: 2 ** 24,
      async run(batch) {
        for (let turns = jitter ? 5 * jitter() : 0; turns >= 1; turns--) await setImmediate();
        return collect(model, batch, model.draw);
      },
      close: async () => {},
      ...simulator,
    }),
    signal,
    save({ blocks, rounds }) {
      for (const [key, block] of blocks) saved.set(key, block.slice());
      history.push(...rounds);
    },
  }).run();
  if (job.error?.code === 'internal') throw new Error(job.error.detail);
  return {
    game,
    job,
    saved,
    history,
    status: job.status,
    queries: job.tally.queries,
    source: () => sourceOf(game, job, saved),
    /** What a dry run of this job would have said. */
    forecast: (expired) => forecastJob({ ...input, expired, saved: new Map(after?.saved) }, after?.job),
    answer: () => algorithmOf(job.settings).answer(new SampleStore(input).job),
  };
}

/** Runs a job in small batches that return out of order, and restarts it from its saved state every `queries`. */
export async function runInterrupted(model, options, queries) {
  const jitter = randomSource(1);
  let result;
  do {
    const controller = new AbortController();
    let drawn = 0;
    const draw = (seats, seeds, count, out) => {
      drawn += count;
      if (drawn > queries) controller.abort(SUSPEND);
      model.draw(seats, seeds, count, out);
    };
    const simulator = { concurrency: 3, maxBatch: Math.ceil(queries / 20) };
    result = await runModel({ ...model, draw }, options, {
      resume: result,
      signal: controller.signal,
      jitter,
      simulator,
    });
  } while (result.status === 'running');
  return result;
}
