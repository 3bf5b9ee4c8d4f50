import type { Play } from '../certify/proposer.ts';
import type { BlockSource } from '../contracts/blocks.ts';
import type { FoundPlay } from '../game/estimate.ts';
import type { GameShape } from '../game/game.ts';
import { type ListedPlay, playOf } from '../game/play.ts';
import type { RaceState } from '../goals/best-design/found/race.ts';
import { rangeOf } from '../goals/best-design/found/terms.ts';
import { isProved, type Verdict } from '../goals/best-design/found/verdict.ts';
import type { BestDesignAnswer, BestDesignSpec, DesignItem } from '../goals/best-design/index.ts';
import { listNames } from '../problem.ts';
import { JobState } from '../samples/job-state.ts';
import type { WholeJob } from '../samples/method.ts';
import { boxAnswer } from './boxes.ts';
import { marginalsOf } from './certified-answer.ts';
import { designsOf } from './each-design.ts';

/** The answer of the goal `best-design` under the concept `found`. */

/** The part of a job's state that has the race. */
export const FOUND = 'found';

const NOTHING = 'The job has measured no design yet.';

function describeCoverage({ items }: Verdict): string {
  const regret = Math.max(...items.map(({ finding }) => finding.regret.upper));
  return (
    `Each design is judged at the one play that was found for it, whose regret may be as high as ${regret.toPrecision(3)}. ` +
    'Its metric may differ at an exact equilibrium, and it may have several: the concept "correlated" covers all.'
  );
}

function namesOf(game: GameShape, isMeant: (design: number) => boolean): string {
  return listNames(designsOf(game).flatMap(({ name }, design) => (isMeant(design) ? [name] : [])));
}

/** What keeps a verdict from being proved, other than too few runs. */
export function obstaclesOf({ game, settings }: WholeJob, verdict: Verdict): string[] {
  const { tolerance } = settings.goal as BestDesignSpec;
  const { items } = verdict;
  const split = namesOf(game, (design) => items[design].other !== undefined);
  const doubted = namesOf(game, (design) => items[design].isDoubted && !items[design].other);
  const isSettled = items.some(({ other }) => other?.isSettled);
  const remedy = isSettled ? '' : ' Continuing the job searches further.';
  const regretting = namesOf(game, (design) => !items[design].isCertified);
  return [
    split &&
      `Which design is best ${isSettled ? 'depends' : 'may depend'} on which equilibrium is played: two searches of ${split} ended at different plays, which the answer gives as play and otherPlay. So no winner is proved.${doubted ? '' : remedy}`,
    doubted &&
      `The plays of ${doubted} may be far enough from equilibrium to change the winner, so none is proved.${remedy}`,
    regretting &&
      (tolerance
        ? `The regret in ${regretting} is not proved to be within the tolerance.`
        : `The regret in ${regretting} is not proved to be less than a seat's utility usually varies, so a rare loss could upset the play. No winner is proved until more queries, or a narrower range, rule that out.`),
  ].filter((sentence) => sentence !== '');
}

function verdictIn(state: JobState): Verdict | undefined {
  return state.own<{ race?: RaceState }>(FOUND, {}).race?.verdict;
}

function listPlay({ players }: GameShape, play: Play): ListedPlay {
  return playOf(players, marginalsOf(players, play));
}

/** For queries: the play at which a job has judged each design, if it is such a job and has got that far. */
export function foundPlays(game: GameShape, jobId: string, saved: BlockSource): FoundPlay[] {
  return (verdictIn(new JobState(jobId, saved))?.items ?? []).map(({ finding, outcomes }) => ({
    play: listPlay(game, finding.play),
    regret: finding.regret,
    items: outcomes,
  }));
}

export function foundAnswer(job: WholeJob): BestDesignAnswer {
  const { game, settings, designs } = job;
  const { metric } = settings.goal as BestDesignSpec;
  const verdict = verdictIn(job.state);
  const [lower, upper] = rangeOf(game, metric);
  const items = designsOf(game).map(({ name }, design): DesignItem => {
    const { value, ruledOut = false, finding, other } = verdict?.items[design] ?? {};
    const { deviations, untested } = boxAnswer(game.players, finding ?? {});
    return {
      design: name,
      value: value ?? { estimate: NaN, lower, upper },
      ruledOut,
      queries: designs[design].samples.queries,
      concept: 'found',
      play: finding && listPlay(game, finding.play),
      regret: finding?.regret,
      deviations,
      untested,
      otherPlay: other && { play: listPlay(game, other), value: other.value },
    };
  });
  return {
    design: items[verdict?.leader ?? 0].design,
    proved: verdict !== undefined && isProved(verdict, settings.epsilon),
    concept: 'found',
    items,
    note: verdict ? [...obstaclesOf(job, verdict), describeCoverage(verdict)].join(' ') : NOTHING,
  };
}
