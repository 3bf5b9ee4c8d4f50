import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { jobsCall } from '../api/calls.ts';
import type { Game, Job, Page as List } from '../api/types.ts';
import { type Reply, useReply } from '../api/use-reply.ts';
import { saveReply } from '../downloads/save.ts';
import { Definition } from '../games/definition.tsx';
import { isEditable } from '../games/draft.ts';
import { RenameButton } from '../games/rename-button.tsx';
import { WorkerLines } from '../games/worker-lines.tsx';
import { JobList } from '../jobs/job-list.tsx';
import { Result } from '../results/result.tsx';
import { href } from '../route.ts';
import { aboutGame, fitsTable } from '../text/games.ts';
import { hasBounds } from '../text/guarantee.ts';
import { counted, when } from '../text/numbers.ts';
import { ActionButton } from '../ui/action-button.tsx';
import { Card } from '../ui/card.tsx';
import { DeleteButton } from '../ui/delete-button.tsx';
import { Loaded, LoadedPage } from '../ui/loaded.tsx';
import { Page } from '../ui/page.tsx';
import { Versions } from '../ui/related.tsx';
import { LastFile } from '../uploads/last-file.tsx';

/** What goes with a game when it is deleted. */
function lossOf({ createdAt, kind, observed }: Game, jobs?: Job[]): string {
  const queries = counted(
    jobs?.reduce((sum, job) => sum + job.queries, 0) ?? 0,
    'simulator query',
    'simulator queries',
  );
  const lost = [
    observed && `its ${counted(observed.observations, 'observation')}`,
    kind === 'known' && 'its payoffs',
    !jobs && 'all its jobs',
    jobs?.length && `its ${counted(jobs.length, 'job')}, with the samples of ${queries}`,
  ].filter(Boolean);
  return `It was created on ${when(createdAt)}. ${lost.length > 0 ? `You lose ${lost.join(' and ')}.` : 'It has no jobs.'}`;
}

function Actions({ game, jobs, onChanged }: { game: Game; jobs?: Job[]; onChanged(): void }): VNode {
  const { id, name, kind } = game;
  const nfg = { path: `games/${id}/export`, query: { format: 'nfg' } };
  return (
    <>
      {kind === 'simulated' && (
        <a class="button primary" href={href('games', id, 'new-job')}>
          New job
        </a>
      )}
      {kind === 'observed' && hasBounds(game) && (
        <a class="button primary" href={href('games', id, 'append')}>
          Add matches
        </a>
      )}
      {kind !== 'simulated' && !game.designs && fitsTable(game) && (
        <ActionButton work={() => saveReply(nfg, `${name}.nfg`)}>Export .nfg</ActionButton>
      )}
      {isEditable(game) && (
        <a class="button" href={href('games', id, 'edit')}>
          Edit
        </a>
      )}
      <RenameButton game={game} onRenamed={onChanged} />
      <DeleteButton what="game" id={id} name={name} loss={lossOf(game, jobs)} next={href()} />
    </>
  );
}

function Jobs({ game, jobs }: { game: Game; jobs: Reply<List<Job>> }): VNode {
  return (
    <Card title="Jobs" help="A job runs the simulator until it can answer one question." call={jobsCall(game.id)}>
      <Loaded reply={jobs}>
        {({ items }) => (items.length > 0 ? <JobList jobs={items} /> : <p>There are none yet.</p>)}
      </Loaded>
    </Card>
  );
}

function GameView({ game, view, onChanged }: { game: Game; view?: string; onChanged(): void }): VNode {
  const simulated = game.kind === 'simulated';
  const jobs = useReply<List<Job>>(jobsCall(game.id), { everyMs: simulated ? 2000 : undefined });
  const definition = <Definition game={game} />;
  return (
    <Page
      title={game.name || game.id}
      under="home"
      about={aboutGame(game)}
      actions={<Actions game={game} jobs={jobs.data?.items} onChanged={onChanged} />}
    >
      {simulated ? (
        <>
          <Versions game={game} />
          <Jobs game={game} jobs={jobs} />
          <WorkerLines game={game} />
          {definition}
        </>
      ) : (
        <>
          <LastFile game={game} />
          <Result game={game} view={view} last={{ id: 'players', title: 'Players', view: definition }} />
        </>
      )}
    </Page>
  );
}

export function GamePage({ id, view }: { id: string; view?: string }): VNode {
  const [version, setVersion] = useState(0);
  return (
    <LoadedPage what="game" reply={useReply<Game>({ path: `games/${id}` }, { version })}>
      {(game) => <GameView game={game} view={view} onChanged={() => setVersion(version + 1)} />}
    </LoadedPage>
  );
}
