import type { VNode } from 'preact';
import type { Job } from '../api/types.ts';
import { href } from '../route.ts';
import { jobTitle } from '../text/goals.ts';
import { counted, percent, when } from '../text/numbers.ts';
import { ShowMore } from '../ui/show-more.tsx';
import { Status } from './status.tsx';

/** Jobs, newest first. */
export function JobList({ jobs }: { jobs: Job[] }): VNode {
  return (
    <ShowMore name={jobs[0].gameId} items={jobs.toReversed()} first={4}>
      {(shown) => (
        <ul class="jobs">
          {shown.map((job) => (
            <li key={job.id}>
              <a href={href('jobs', job.id)}>{jobTitle(job)}</a>
              <span class="help">
                {job.status === 'running' && `${percent(job.progress.fraction)} · `}
                {counted(job.queries, 'query', 'queries')} · {when(job.createdAt)}
              </span>
              <Status job={job} />
            </li>
          ))}
        </ul>
      )}
    </ShowMore>
  );
}
