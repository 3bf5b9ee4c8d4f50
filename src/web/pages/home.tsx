import type { VNode } from 'preact';
import { GAMES_CALL, jobsCall } from '../api/calls.ts';
import type { Game, Job, Page as List } from '../api/types.ts';
import { useReply } from '../api/use-reply.ts';
import { GameList } from '../games/game-list.tsx';
import { Welcome } from '../games/welcome.tsx';
import { href } from '../route.ts';
import { Curl } from '../ui/curl.tsx';
import { Loaded } from '../ui/loaded.tsx';
import { Page } from '../ui/page.tsx';

export function HomePage(): VNode {
  const games = useReply<List<Game>>(GAMES_CALL, { everyMs: 5000 });
  const jobs = useReply<List<Job>>(jobsCall(), { everyMs: 2000 });
  const actions = (
    <>
      <a class="button" href={href('upload')}>
        Upload a file
      </a>
      <a class={games.data?.items.length ? 'button primary' : 'button'} href={href('new')}>
        New game
      </a>
    </>
  );
  return (
    <Page title="Games" actions={actions}>
      <Loaded reply={{ data: jobs.data && games.data, error: games.error ?? jobs.error }}>
        {({ items }) => (items.length === 0 ? <Welcome /> : <GameList games={items} jobs={jobs.data?.items ?? []} />)}
      </Loaded>
      <Curl call={GAMES_CALL} />
    </Page>
  );
}
