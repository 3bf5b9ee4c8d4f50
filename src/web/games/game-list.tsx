import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Game, Job } from '../api/types.ts';
import { JobList } from '../jobs/job-list.tsx';
import { href } from '../route.ts';
import { originOf, sizeOf } from '../text/games.ts';
import { jobTitle } from '../text/goals.ts';
import { TextField } from '../ui/fields.tsx';
import { ShowMore } from '../ui/show-more.tsx';

const FEW = 8;

/** Games with their jobs, newest first. */
export function GameList({ games, jobs }: { games: Game[]; jobs: Job[] }): VNode {
  const [search, setSearch] = useState('');
  const jobsOf = new Map(games.map(({ id }): [string, Job[]] => [id, []]));
  for (const job of jobs) jobsOf.get(job.gameId)?.push(job);
  const found = games
    .map((game) => ({ game, own: jobsOf.get(game.id) as Job[] }))
    .filter(({ game, own }) =>
      [game.name, ...own.map(jobTitle)].some((name) => name.toLowerCase().includes(search.trim().toLowerCase())),
    )
    .reverse();
  return (
    <>
      {(games.length > FEW || search) && <TextField label="Find a game or a job" value={search} onChange={setSearch} />}
      {found.length === 0 && <p class="help">Nothing has that name.</p>}
      <ShowMore items={found} first={3 * FEW}>
        {(shown) =>
          shown.map(({ game, own }) => (
            <section key={game.id} class="card game">
              <div>
                <h2>
                  <a href={href('games', game.id)}>{game.name || game.id}</a>
                </h2>
                <p class="help">
                  {sizeOf(game)} · {originOf(game)}
                  {game.kind === 'simulated' && own.length === 0 && ' · no jobs yet'}
                </p>
              </div>
              {own.length > 0 && <JobList jobs={own} />}
            </section>
          ))
        }
      </ShowMore>
    </>
  );
}
