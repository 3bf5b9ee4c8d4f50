import type { Batch } from '../contracts/batch.ts';
import { type DesignBatch, joinResults, splitByDesign } from '../contracts/design-batches.ts';
import { inDesign } from '../game/designs.ts';
import type { Design, GameShape } from '../game/game.ts';
import { seedOfDesign } from '../stats/design-seeds.ts';
import type { Answered, Call, Simulator } from './simulator.ts';

/** Makes a game's simulator answer batches with a design seat (see `withDesignSeat`), one design after another. */
export function answeringForDesigns(game: GameShape, simulator: Simulator): Simulator {
  const { designs } = game;
  if (!designs) return simulator;

  async function runPart({ batch }: DesignBatch, design: Design, call: Call): Promise<Answered> {
    try {
      return await simulator.run(
        { ...batch, seed: seedOfDesign(batch.seed, design, batch.from[0]), params: design.params },
        call,
      );
    } catch (error) {
      throw inDesign(design.name, error);
    }
  }

  const run = async (whole: Batch, call: Call): Promise<Answered> => {
    const parts = splitByDesign(game, whole);
    const answers: Answered[] = [];
    for (const part of parts) answers.push(await runPart(part, designs[part.design], call));
    const total = (of: (answer: Answered) => number | undefined): number | undefined =>
      answers.reduce((sum, answer) => sum + (of(answer) ?? 0), 0) || undefined;
    return {
      ...joinResults(game, parts, answers),
      workSeconds: total(({ workSeconds }) => workSeconds),
      lost: total(({ lost }) => lost),
      lostBecause: answers.find(({ lostBecause }) => lostBecause)?.lostBecause,
    };
  };

  return {
    get concurrency() {
      return simulator.concurrency;
    },
    get maxBatch() {
      return simulator.maxBatch;
    },
    get processes() {
      return simulator.processes;
    },
    get seedless() {
      return simulator.seedless;
    },
    get startsPerProfile() {
      return simulator.startsPerProfile;
    },
    onCapacity: (wake) => simulator.onCapacity?.(wake),
    run,
    close: () => simulator.close(),
  };
}
