import type { VNode } from 'preact';
import type { Game, Job } from '../api/types.ts';
import { isEditable } from '../games/draft.ts';
import { plainDetail } from '../ui/loaded.tsx';
import { canBuildOn, isDone, isFirstRun } from './state.ts';

function nextStep(game: Game, job: Job): string {
  if (!canBuildOn(job)) return 'Its samples cannot be built on. Fix the simulator, and start afresh.';
  if (!isEditable(game)) return 'Once that is fixed, continue the job: no sample is lost.';
  if (job.refuted)
    return 'Edit the game to widen the range, or fix the simulator. The job can then go on with its samples.';
  if (job.error?.remedy === 'declare-failures')
    return 'To state that, edit the game and change “Failures”. The job can then go on with its samples.';
  const edit =
    game.simulator?.type === 'http' && job.error?.remedy === 'repair-simulator'
      ? ' If its address, header or timeout is wrong, edit the game.'
      : '';
  return `Once that is fixed, continue the job: no sample is lost.${edit}`;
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
  const how = status === 'cancelled' ? 'was cancelled' : 'ran out of queries or attempts';
  return <p class="notice">This job {how} before it reached its goal. Its samples are kept, so you can continue it.</p>;
}
