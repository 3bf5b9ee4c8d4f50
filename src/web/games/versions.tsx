import type { VNode } from 'preact';
import { GAMES_CALL } from '../api/calls.ts';
import type { Game, Page } from '../api/types.ts';
import { useReply } from '../api/use-reply.ts';
import { href } from '../route.ts';
import { when } from '../text/numbers.ts';

/** Editing a game makes a new version of it. These link the versions before and after. */
export function Versions({ game }: { game: Game }): VNode {
  const games = useReply<Page<Game>>(GAMES_CALL).data?.items ?? [];
  const link = (relation: string) => (other: Game) => (
    <p key={other.id} class="help">
      {relation} <a href={href('games', other.id)}>{other.name}</a> of {when(other.createdAt)}
    </p>
  );
  return (
    <nav class="chain" aria-label="Other versions">
      {games.filter(({ id }) => id === game.extends).map(link('The version before, with its own jobs:'))}
      {games.filter((other) => other.extends === game.id).map(link('A newer version:'))}
    </nav>
  );
}
