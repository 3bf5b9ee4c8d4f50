import type { VNode } from 'preact';
import { send } from '../api/client.ts';
import type { Game, Job } from '../api/types.ts';
import { useJob } from '../api/use-job.ts';
import { useReply } from '../api/use-reply.ts';
import { WorkerLines } from '../games/worker-lines.tsx';
import { Chain } from '../jobs/chain.tsx';
import { History } from '../jobs/history.tsx';
import { Outcome } from '../jobs/outcome.tsx';
import { Progress } from '../jobs/progress.tsx';
import { Status } from '../jobs/status.tsx';
import { href } from '../route.ts';
import { sizeOf } from '../text/games.ts';
import { jobTitle } from '../text/goals.ts';
import { counted, when } from '../text/numbers.ts';
import { ActionButton } from '../ui/action-button.tsx';
import { DeleteButton } from '../ui/delete-button.tsx';
import { LoadedPage } from '../ui/loaded.tsx';
import { Page } from '../ui/page.tsx';

function Actions({ job }: { job: Job }): VNode {
  const { id, gameId, status, endedAt, createdAt, queries } = job;
  return (
    <>
      {endedAt ? (
        <a class={status === 'succeeded' ? 'button' : 'button primary'} href={href('jobs', id, 'continue')}>
          {status === 'succeeded' ? 'Tighten ε' : 'Continue'}
        </a>
      ) : (
        <ActionButton work={() => send({ method: 'POST', path: `jobs/${id}/cancel` })}>Cancel</ActionButton>
      )}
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
          actions={<Actions job={job} />}
        >
          <Chain job={job} />
          {job.warnings.map((warning) => (
            <p key={warning} class="notice">
              {warning}
            </p>
          ))}
          {job.endedAt ? (
            <Outcome game={game} job={job} view={view} />
          ) : (
            <>
              <Progress job={job} />
              <WorkerLines game={game} />
              <History job={job} />
            </>
          )}
        </Page>
      )}
    </LoadedPage>
  );
}
