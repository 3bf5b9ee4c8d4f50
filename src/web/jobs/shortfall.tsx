import type { VNode } from 'preact';
import type { Game, Job } from '../api/types.ts';
import { isEditable } from '../games/draft.ts';
import { plainDetail } from '../ui/loaded.tsx';
import { canBuildOn, isDone, isFirstRun } from './state.ts';

/** The controls of the page that do what the error above them advises. */
function nextStep(game: Game, job: Job): string {
  const { error, refuted } = job;
  const editable = isEditable(game);
  if (!canBuildOn(job)) {
    const orEdit = editable ? ' If it is the game that is described wrongly, edit the game.' : '';
    return `Its samples cannot be built on. Once the simulator is fixed, press “Start afresh”.${orEdit}`;
  }
  if (error?.remedy === 'assume-unchanged')
    return 'Press “Continue”. Its form lets you start afresh, or vouch that the simulator still plays the same game.';
  if (editable && refuted)
    return 'Edit the game to widen the range, or fix the simulator. The job can then go on with its samples.';
  if (editable && error?.remedy === 'declare-failures')
    return 'To state that, edit the game and change “Failures”, which keeps the samples. For a new job, press “Continue” and choose “Start afresh”.';
  const mayHaveMoved = game.simulator?.type === 'http' && error?.remedy === 'repair-simulator';
  const edit = mayHaveMoved ? ' If its address, header or timeout is wrong, edit the game.' : '';
  return `Once that is fixed, continue the job: no sample is lost.${edit}`;
}

/** A job stops once its budget cannot pay for another round, which may leave a little. */
function hasSpentBudget({ queries, maxQueries = Infinity }: Job): boolean {
  return queries > 0.9 * maxQueries;
}

/** Why an ended job has not reached its goal, or has lost its guarantee, and what to do next. */
export function Shortfall({ game, job }: { game: Game; job: Job }): VNode | null {
  const { status, error, refuted } = job;
  if (refuted || status === 'failed') {
    return (
      <div class="notice bad stack tight" role="alert">
        <b>{refuted ? 'An assumption of this job is wrong' : error?.title}</b>
        <p>{refuted ?? (error && plainDetail(error))}</p>
        <p>{nextStep(game, job)}</p>
      </div>
    );
  }
  if (isDone(job)) return null;
  if (isFirstRun(job))
    return <p class="notice">This was a short first run. Continue it for the job that you asked for.</p>;
  const how = status === 'cancelled' ? 'was cancelled' : hasSpentBudget(job) ? 'used up its budget' : 'stopped';
  // A job that stops of itself says why in a warning, and more of the same may not help.
  const next = how === 'stopped' && job.warnings.length > 0 ? '' : ', so you can continue it';
  return (
    <p class="notice">
      This job {how} before it reached its goal. Its samples are kept{next}.
    </p>
  );
}
