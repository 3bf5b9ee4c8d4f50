import type { VNode } from 'preact';
import { jobsCall } from '../api/calls.ts';
import type { Game, Job, Page as List } from '../api/types.ts';
import { useReply } from '../api/use-reply.ts';
import { GameForm } from '../games/game-form.tsx';
import { canContinue } from '../jobs/draft.ts';
import { go, href, useParams, withParams } from '../route.ts';
import { LoadedPage } from '../ui/loaded.tsx';
import { Page } from '../ui/page.tsx';

/** Saves a new version of a game, and then offers to continue on it the job that the link names, or else the latest. */
export function EditGamePage({ id }: { id: string }): VNode {
  const game = useReply<Game>({ path: `games/${id}` });
  const jobs = useReply<List<Job>>(jobsCall(id));
  const named = useParams().job;
  const candidates = jobs.data?.items.filter(canContinue) ?? [];
  const job = candidates.find((other) => other.id === named) ?? candidates.at(-1);
  const next = (saved: Game): string =>
    job && saved.extends
      ? withParams(href('jobs', job.id, 'continue'), { game: saved.id })
      : href('games', saved.id, 'new-job');
  return (
    <LoadedPage what="game" reply={{ data: jobs.data && game.data, error: game.error ?? jobs.error }}>
      {(old) => (
        <Page
          title="Edit the game"
          under={old}
          about="This saves a new version. The present one stays, with its jobs."
          narrow
        >
          <GameForm old={old} onDone={(saved) => go(next(saved))} />
        </Page>
      )}
    </LoadedPage>
  );
}
