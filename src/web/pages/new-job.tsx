import type { VNode } from 'preact';
import { GAMES_CALL, jobsCall } from '../api/calls.ts';
import type { Game, Job, Page as List } from '../api/types.ts';
import { useJob } from '../api/use-job.ts';
import { useReply } from '../api/use-reply.ts';
import { WorkerLines } from '../games/worker-lines.tsx';
import { CancelButton } from '../jobs/cancel-button.tsx';
import { JobForm } from '../jobs/job-form.tsx';
import { Progress } from '../jobs/progress.tsx';
import { canBuildOn, hasSamples, isDone, isFirstRun, latestToBuildOn } from '../jobs/state.ts';
import { href, useParams, withParams } from '../route.ts';
import { sizeOf } from '../text/games.ts';
import { jobTitle } from '../text/goals.ts';
import { reached } from '../text/guarantee.ts';
import { counted } from '../text/numbers.ts';
import { Loaded, LoadedPage } from '../ui/loaded.tsx';
import { Page } from '../ui/page.tsx';

function NewJob({ game, earlier }: { game: Game; earlier?: Job }): VNode {
  const typed = useParams();
  // The user chose to keep the samples when saving this version, and no job of it has taken them over yet.
  if (earlier && earlier.gameId !== game.id) return <Continuation game={game} jobId={earlier.id} />;
  return (
    <Page title="New job" under={game} about={sizeOf(game)} narrow>
      {earlier && hasSamples(earlier) && (
        <p class="notice">
          This job starts without samples. To pay only for new ones,{' '}
          <a href={withParams(href('jobs', earlier.id, 'continue'), typed)}>continue “{jobTitle(earlier)}”</a>, with any
          question.
        </p>
      )}
      <JobForm game={game} />
    </Page>
  );
}

export function NewJobPage({ gameId }: { gameId: string }): VNode {
  const games = useReply<List<Game>>(GAMES_CALL);
  const jobs = useReply<List<Job>>(jobsCall());
  const lists = games.data && jobs.data && { games: games.data.items, jobs: jobs.data.items };
  return (
    <LoadedPage what="game" reply={useReply<Game>({ path: `games/${gameId}` })}>
      {(game) => (
        <Loaded reply={{ data: lists, error: games.error ?? jobs.error }}>
          {(all) => <NewJob game={game} earlier={latestToBuildOn(game, all.games, all.jobs)} />}
        </Loaded>
      )}
    </LoadedPage>
  );
}

function FirstRunOutcome({ job }: { job: Job }): VNode | null {
  const link = <a href={href('jobs', job.id)}>its page</a>;
  if (job.status === 'failed') return <p class="notice bad">The first run failed. See why on {link}.</p>;
  if (isDone(job)) return <p class="finding">The first run has already reached the goal. The answer is on {link}.</p>;
  if (!reached(job)) return null;
  return (
    <p class="finding">
      The first run reached ε = {reached(job)} with {counted(job.queries, 'query', 'queries')}.
    </p>
  );
}

/** A job must end before its samples can be taken over. It may be running on an older version of the game. */
function StillRunning({ job }: { job: Job }): VNode {
  const own = useReply<Game>({ path: `games/${job.gameId}` }).data;
  return (
    <>
      <p class="notice">The form appears once that job has ended. Wait for it, or cancel it: no sample is lost.</p>
      <Progress job={job} />
      {own && <WorkerLines game={own} />}
    </>
  );
}

function titleAfter(old: Job): string {
  if (!canBuildOn(old)) return 'Start afresh';
  return isFirstRun(old) ? 'Go on from a short first run' : 'Continue a job';
}

function Continuation({ game, jobId }: { game: Game; jobId: string }): VNode {
  return (
    <LoadedPage what="job" reply={useJob(jobId)}>
      {(old) => (
        <Page
          title={titleAfter(old)}
          under={game}
          about={
            <>
              The new job follows <a href={href('jobs', old.id)}>{jobTitle(old)}</a>.
            </>
          }
          actions={!old.endedAt && <CancelButton job={old} />}
          narrow
        >
          {old.endedAt && isFirstRun(old) && old.gameId === game.id && <FirstRunOutcome job={old} />}
          {old.endedAt ? <JobForm game={game} old={old} /> : <StillRunning job={old} />}
        </Page>
      )}
    </LoadedPage>
  );
}

/** Continues a job on its own game, or on the newer version that the link names. */
export function ContinuePage({ jobId }: { jobId: string }): VNode {
  const job = useReply<Job>({ path: `jobs/${jobId}` });
  const gameId = useParams().game?.match(/^\w+$/)?.[0] ?? job.data?.gameId;
  const game = useReply<Game>(gameId ? { path: `games/${gameId}` } : undefined);
  return (
    <LoadedPage what="job" reply={job}>
      {() => (
        <LoadedPage what="game" reply={game}>
          {(found) => <Continuation game={found} jobId={jobId} />}
        </LoadedPage>
      )}
    </LoadedPage>
  );
}
