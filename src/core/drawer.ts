import type { GameShape } from '../game/game.ts';
import type { Batch, Pause, Sampler } from '../sampler/sampler.ts';
import type { Job } from '../schemas/job.ts';
import { countQueries } from '../simulators/collector.ts';
import type { Simulator } from '../simulators/simulator.ts';
import type { Journal } from './journal.ts';
import { Pacer } from './pacing.ts';
import { RoundQueue } from './round.ts';

/** What drawing needs of the run that it is part of. */
export interface DrawContext {
  job: Job;
  game: GameShape;
  sampler: Sampler;
  journal: Journal;
  /** Aborted when the run is. A batch that fails aborts it too. */
  halt: AbortController;
  pause: Pause;
  /** Called when the first query is due. */
  openSimulator(): Simulator | Promise<Simulator>;
  /** Resolves once all that has been drawn can be saved. */
  untilSaved(): Promise<void>;
  notify?(notice: string | undefined): void;
  /** Called each time the job starts to compute. */
  onTurn?(): void;
}

/** Gets the samples that a job's sampler asks for from its simulator. */
export class Drawer {
  private readonly context: DrawContext;
  private simulator?: Simulator;
  private pacer?: Pacer;

  constructor(context: DrawContext) {
    this.context = context;
  }

  /** Keeps the simulator's slots full until the open round is complete. */
  async drawRound(): Promise<void> {
    const { job, game, sampler, halt, pause, openSimulator, untilSaved } = this.context;
    const { signal } = halt;
    const queue = new RoundQueue(sampler, game, job.settings);
    let underWay = 0;
    let wake = (): void => {};
    const onHalt = (): void => wake();
    signal.addEventListener('abort', onHalt);
    try {
      for (;;) {
        await untilSaved();
        if (queue.unsent > 0 && !signal.aborted) this.simulator ??= await openSimulator();
        signal.throwIfAborted();
        if (queue.unsent === 0 && underWay === 0) return;
        this.pacer ??= new Pacer(this.simulator as Simulator);
        this.simulator?.onCapacity?.(onHalt);
        for (; queue.unsent > 0 && underWay < this.pacer.concurrency; underWay++) {
          this.simulate(queue.take(this.pacer.next(queue.unsent)))
            .catch((error) => halt.abort(error))
            .finally(() => {
              underWay--;
              wake();
            });
        }
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
        await pause();
      }
    } finally {
      signal.removeEventListener('abort', onHalt);
    }
  }

  async close(): Promise<void> {
    await this.simulator?.close();
  }

  private async simulate(batch: Batch): Promise<void> {
    const { job, game, sampler, journal, halt, onTurn } = this.context;
    const { signal } = halt;
    const started = performance.now();
    const notify = (notice: string | undefined): void => this.context.notify?.(notice);
    const result = await (this.simulator as Simulator).run(batch, { signal, notify });
    if (signal.aborted) return;
    onTurn?.();
    const queries = countQueries(batch);
    this.pacer?.record(queries, (performance.now() - started) / 1000, result.workSeconds);
    sampler.tell(batch, result.summaries, result.samples);
    if (result.samples && job.settings.keepSamples) journal.addSamples(game, batch, result.samples);
    const { tally } = job;
    tally.queries += queries;
    if (this.simulator?.seedless) tally.seedless = true;
    tally.remainingQueries = Math.max(0, tally.remainingQueries - queries);
    journal.saveSoon();
  }
}
