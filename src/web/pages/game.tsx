import type { VNode } from 'preact';
import { download } from '../api/client.ts';
import type { Game, Job, Page as List } from '../api/types.ts';
import { useReply } from '../api/use-reply.ts';
import { Definition } from '../games/definition.tsx';
import { JobList } from '../jobs/job-list.tsx';
import { TableAnswer } from '../results/answer.tsx';
import { tableTabs } from '../results/tabs.tsx';
import { go, href } from '../route.ts';
import { originOf, sizeOf } from '../text/games.ts';
import { gameGuarantee } from '../text/guarantee.ts';
import { ActionButton } from '../ui/action-button.tsx';
import { Card } from '../ui/card.tsx';
import { DeleteButton } from '../ui/delete-button.tsx';
import { Loaded } from '../ui/loaded.tsx';
import { Page } from '../ui/page.tsx';
import { Tabs } from '../ui/tabs.tsx';

function Jobs({ game }: { game: Game }): VNode {
  const call = { path: 'jobs', query: { gameId: game.id, limit: 100_000 } };
  return (
    <Card title="Jobs" help="A job runs the simulator until it can answer one question." call={call}>
      <Loaded reply={useReply<List<Job>>(call, { everyMs: 2000 })}>
        {({ items }) => (items.length > 0 ? <JobList jobs={items} /> : <p>There are none yet.</p>)}
      </Loaded>
    </Card>
  );
}

/** A game without a simulator has its own table, and needs no job. */
function OwnTable({ game, view }: { game: Game; view?: string }): VNode {
  const source = { game, path: `games/${game.id}` };
  const players = { id: 'players', title: 'Players', view: <Definition game={game} /> };
  return (
    <>
      <TableAnswer source={source} guarantee={gameGuarantee(game)} />
      <Tabs base={['games', game.id]} open={view} tabs={[...tableTabs(source), players]} />
    </>
  );
}

function Actions({ game: { id, name, kind } }: { game: Game }): VNode {
  const nfg = { path: `games/${id}/export`, query: { format: 'nfg' } };
  return (
    <>
      {kind === 'simulated' ? (
        <a class="button primary" href={href('games', id, 'new-job')}>
          New job
        </a>
      ) : (
        <ActionButton work={() => download(nfg, `${name}.nfg`)}>Export .nfg</ActionButton>
      )}
      <DeleteButton what="game" id={id} loss="Its jobs and all their samples go with it." onDeleted={() => go()} />
    </>
  );
}

export function GamePage({ id, view }: { id: string; view?: string }): VNode {
  return (
    <Loaded reply={useReply<Game>({ path: `games/${id}` })}>
      {(game) => (
        <Page
          title={game.name || game.id}
          under="home"
          about={`${sizeOf(game)} · ${originOf(game)}`}
          actions={<Actions game={game} />}
        >
          {game.kind === 'simulated' ? (
            <>
              <Jobs game={game} />
              <Definition game={game} />
            </>
          ) : (
            <OwnTable game={game} view={view} />
          )}
        </Page>
      )}
    </Loaded>
  );
}
