import type { VNode } from 'preact';
import type { Game, Job } from '../api/types.ts';
import { useJob } from '../api/use-job.ts';
import { useReply } from '../api/use-reply.ts';
import { WorkerLines } from '../games/worker-lines.tsx';
import { JobForm } from '../jobs/job-form.tsx';
import { Progress } from '../jobs/progress.tsx';
import { href, useParams } from '../route.ts';
import { sizeOf } from '../text/games.ts';
import { jobTitle } from '../text/goals.ts';
import { LoadedPage } from '../ui/loaded.tsx';
import { Page } from '../ui/page.tsx';

export function NewJobPage({ gameId }: { gameId: string }): VNode {
  return (
    <LoadedPage what="game" reply={useReply<Game>({ path: `games/${gameId}` })}>
      {(game) => (
        <Page title="New job" under={game} about={sizeOf(game)} narrow>
          <JobForm game={game} />
        </Page>
      )}
    </LoadedPage>
  );
}

/** The form waits until the job has ended, as a short first run soon does. */
function Continuation({ game, old }: { game: Game; old: Job }): VNode {
  const isFirstRun = useParams().first !== undefined;
  const link = <a href={href('jobs', old.id)}>{jobTitle(old)}</a>;
  const about = <>The new job takes over the samples of {link}, and pays only for new ones.</>;
  return (
    <Page title={isFirstRun ? 'After a short first run' : 'Continue a job'} under={game} about={about} narrow>
      {isFirstRun && old.status === 'succeeded' && (
        <p class="finding">The first run has already reached the goal. See {link}.</p>
      )}
      {isFirstRun && old.status === 'failed' && <p class="notice bad">The first run failed. See why in {link}.</p>}
      {old.endedAt ? (
        <JobForm game={game} old={old} />
      ) : (
        <>
          <Progress job={old} />
          <WorkerLines game={game} />
        </>
      )}
    </Page>
  );
}

/** Continues a job on its own game, or on the newer version that the link names. */
export function ContinuePage({ jobId }: { jobId: string }): VNode {
  const job = useJob(jobId);
  const gameId = useParams().game?.match(/^\w+$/)?.[0] ?? job.data?.gameId;
  const game = useReply<Game>(gameId ? { path: `games/${gameId}` } : undefined);
  return (
    <LoadedPage what="job" reply={job}>
      {(old) => (
        <LoadedPage what="game" reply={game}>
          {(found) => <Continuation game={found} old={old} />}
        </LoadedPage>
      )}
    </LoadedPage>
  );
}
