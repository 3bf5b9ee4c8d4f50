import type { VNode } from 'preact';
import type { Game, Job } from '../api/types.ts';
import { useReply } from '../api/use-reply.ts';
import { JobForm } from '../jobs/job-form.tsx';
import { sizeOf } from '../text/games.ts';
import { jobTitle } from '../text/goals.ts';
import { LoadedPage } from '../ui/loaded.tsx';
import { Page } from '../ui/page.tsx';

export function NewJobPage({ gameId, old }: { gameId: string; old?: Job }): VNode {
  return (
    <LoadedPage what="game" reply={useReply<Game>({ path: `games/${gameId}` })}>
      {(game) => (
        <Page
          title={old ? 'Continue a job' : 'New job'}
          under={game}
          about={
            old ? `The new job takes over the samples of “${jobTitle(old)}”, and pays only for new ones.` : sizeOf(game)
          }
          narrow
        >
          <JobForm game={game} old={old} />
        </Page>
      )}
    </LoadedPage>
  );
}

export function ContinuePage({ jobId }: { jobId: string }): VNode {
  return (
    <LoadedPage what="job" reply={useReply<Job>({ path: `jobs/${jobId}` })}>
      {(old) => <NewJobPage gameId={old.gameId} old={old} />}
    </LoadedPage>
  );
}
