import type { VNode } from 'preact';
import type { Game } from '../api/types.ts';
import { useReply } from '../api/use-reply.ts';
import { GameForm } from '../games/game-form.tsx';
import { go, href, useParams, withParams } from '../route.ts';
import { LoadedPage } from '../ui/loaded.tsx';
import { Page } from '../ui/page.tsx';

/** Saves a new version of a game, and leads to its first job, which continues the one that the link names. */
export function EditGamePage({ id }: { id: string }): VNode {
  const { job } = useParams();
  const next = (saved: Game): string =>
    job && saved.extends
      ? withParams(href('jobs', job, 'continue'), { game: saved.id })
      : href('games', saved.id, 'new-job');
  return (
    <LoadedPage what="game" reply={useReply<Game>({ path: `games/${id}` })}>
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
