import type { VNode } from 'preact';
import { GAMES_CALL, jobsCall } from '../api/calls.ts';
import type { Game, Job, Page } from '../api/types.ts';
import { useReply } from '../api/use-reply.ts';
import { href } from '../route.ts';
import { jobTitle } from '../text/goals.ts';
import { when } from '../text/numbers.ts';

function relatedLink(relation: string): (other: Game | Job) => VNode {
  return (other) => (
    <p key={other.id} class="help">
      {relation}{' '}
      {'gameId' in other ? (
        <a href={href('jobs', other.id)}>{jobTitle(other)}</a>
      ) : (
        <a href={href('games', other.id)}>{other.name}</a>
      )}{' '}
      of {when(other.createdAt)}
    </p>
  );
}

/** Editing a game makes a new version of it. These link the versions before and after. */
export function Versions({ game }: { game: Game }): VNode {
  const games = useReply<Page<Game>>(GAMES_CALL).data?.items ?? [];
  return (
    <nav class="chain" aria-label="Other versions">
      {games.filter(({ id }) => id === game.extends).map(relatedLink('The version before, with its own jobs:'))}
      {games.filter((other) => other.extends === game.id).map(relatedLink('A newer version:'))}
    </nav>
  );
}

/** Links to the job whose samples this one took over, and to those that took over its own. They may be of other games. */
export function Chain({ job }: { job: Job }): VNode {
  const jobs = useReply<Page<Job>>(jobsCall()).data?.items ?? [];
  return (
    <nav class="chain" aria-label="Related jobs">
      {jobs.filter(({ id }) => id === job.continueFrom).map(relatedLink('Continues'))}
      {jobs.filter(({ continueFrom }) => continueFrom === job.id).map(relatedLink('Continued by'))}
    </nav>
  );
}
