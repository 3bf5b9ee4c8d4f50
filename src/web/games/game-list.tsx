import type { VNode } from 'preact';
import type { Game, Job } from '../api/types.ts';
import { TextField } from '../forms/fields.tsx';
import { useForm } from '../forms/use-form.ts';
import { JobList } from '../jobs/job-list.tsx';
import { href } from '../route.ts';
import { aboutGame } from '../text/games.ts';
import { jobTitle } from '../text/goals.ts';
import { ShowMore } from '../ui/show-more.tsx';

const FIRST_GAMES = 24;

/** The most matching strategies that a game's card names. */
const MOST_HITS = 8;

/** Games with their jobs, newest first. */
export function GameList({ games, jobs }: { games: Game[]; jobs: Job[] }): VNode {
  const { draft, bind } = useForm({ search: '' });
  const sought = draft.search.trim().toLowerCase();
  const matches = (name: string): boolean => name.toLowerCase().includes(sought);
  const jobsOf = new Map(games.map(({ id }): [string, Job[]] => [id, []]));
  for (const job of jobs) jobsOf.get(job.gameId)?.push(job);
  const edited = new Set(games.map((game) => game.extends));
  const found = games
    .map((game) => {
      const names = sought ? game.players.flatMap(({ name, strategies }) => [name, ...strategies.map(String)]) : [];
      return { game, own: jobsOf.get(game.id) as Job[], hits: [...new Set(names.filter(matches))] };
    })
    .filter(({ game, own, hits }) => hits.length > 0 || [game.name, ...own.map(jobTitle)].some(matches))
    .reverse();
  return (
    <>
      {(games.length > 1 || sought) && (
        <TextField label="Find a game, a job or a strategy" type="search" {...bind('search')} />
      )}
      {found.length === 0 && <p class="help">Nothing has that name.</p>}
      <ShowMore name="games" items={found} first={FIRST_GAMES}>
        {(shown) =>
          shown.map(({ game, own, hits }) => (
            <section key={game.id} class="card game">
              <div>
                <h2>
                  <a href={href('games', game.id)}>{game.name || game.id}</a>{' '}
                  {edited.has(game.id) && <span class="badge">has a newer version</span>}
                </h2>
                <p class="help">
                  {aboutGame(game)}
                  {game.kind === 'simulated' && own.length === 0 && ' · no jobs yet'}
                </p>
              </div>
              {hits.length > 0 && (
                <p class="profile">
                  {hits.slice(0, MOST_HITS).map((name) => (
                    <span key={name} class="chip">
                      {name}
                    </span>
                  ))}
                </p>
              )}
              {own.length > 0 && <JobList jobs={own} />}
            </section>
          ))
        }
      </ShowMore>
    </>
  );
}
