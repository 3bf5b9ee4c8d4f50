import type { VNode } from 'preact';
import type { Game, Job } from '../api/types.ts';
import { useJob } from '../api/use-job.ts';
import { useReply } from '../api/use-reply.ts';
import { isEditable } from '../games/draft.ts';
import { WorkerLines } from '../games/worker-lines.tsx';
import { CancelButton } from '../jobs/cancel-button.tsx';
import { History } from '../jobs/history.tsx';
import { Outcome } from '../jobs/outcome.tsx';
import { Progress } from '../jobs/progress.tsx';
import { canBuildOn, isDone } from '../jobs/state.ts';
import { Status } from '../jobs/status.tsx';
import { href, withParams } from '../route.ts';
import { sizeOf } from '../text/games.ts';
import { jobTitle } from '../text/goals.ts';
import { counted, when } from '../text/numbers.ts';
import { inPageTerms } from '../text/service-words.ts';
import { DeleteButton } from '../ui/delete-button.tsx';
import { LoadedPage } from '../ui/loaded.tsx';
import { Page } from '../ui/page.tsx';
import { Chain } from '../ui/related.tsx';

/** What can follow a job that has ended. The likeliest step stands out. */
function NextSteps({ game, job }: { game: Game; job: Job }): VNode {
  const { id, refuted } = job;
  const done = isDone(job);
  const editable = isEditable(game) && !done;
  const canTighten = job.goal.type !== 'challenge' && job.achievedEpsilon !== 0;
  const editFirst = editable && refuted && canBuildOn(job);
  return (
    <>
      {editable && (
        <a
          class={editFirst ? 'button primary' : 'button'}
          href={withParams(href('games', game.id, 'edit'), canBuildOn(job) ? { job: id } : { samples: 'afresh' })}
        >
          Edit the game
        </a>
      )}
      <a class={done || editFirst ? 'button' : 'button primary'} href={href('jobs', id, 'continue')}>
        {done && canTighten ? 'Tighten ε' : canBuildOn(job) ? 'Continue' : 'Start afresh'}
      </a>
    </>
  );
}

function Actions({ game, job }: { game: Game; job: Job }): VNode {
  const { id, gameId, endedAt, createdAt, queries } = job;
  return (
    <>
      {endedAt ? <NextSteps game={game} job={job} /> : <CancelButton job={job} />}
      <DeleteButton
        what="job"
        id={id}
        name={jobTitle(job)}
        loss={`It was started on ${when(createdAt)}. You lose its answer, and the samples of ${counted(queries, 'simulator query', 'simulator queries')}.`}
        next={href('games', gameId)}
      />
    </>
  );
}

export function JobPage({ id, view }: { id: string; view?: string }): VNode {
  const { data: job, error } = useJob(id);
  const { data: game, error: gameError } = useReply<Game>(job && { path: `games/${job.gameId}` });
  return (
    <LoadedPage what="job" reply={{ data: job && game && { job, game }, error: error ?? gameError }}>
      {({ job, game }) => (
        <Page
          title={jobTitle(job)}
          under={game}
          about={
            <>
              <span role="status">
                <Status job={job} />
              </span>{' '}
              {sizeOf(game)} · {counted(job.queries, 'simulator query', 'simulator queries')}
            </>
          }
          actions={<Actions game={game} job={job} />}
        >
          <Chain job={job} />
          {job.warnings.map((warning) => (
            <p key={warning} class="notice">
              {inPageTerms(warning)}
            </p>
          ))}
          {job.endedAt ? (
            <Outcome game={game} job={job} view={view} />
          ) : (
            <>
              <Progress job={job} />
              {job.notice && game.simulator?.type === 'http' && (
                <p class="help">
                  If the simulator's address is wrong, cancel the job, and then edit the game. No sample is lost.
                </p>
              )}
              <WorkerLines game={game} />
              <History job={job} />
            </>
          )}
        </Page>
      )}
    </LoadedPage>
  );
}
