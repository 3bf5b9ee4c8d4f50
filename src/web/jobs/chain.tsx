import type { VNode } from 'preact';
import { jobsCall } from '../api/calls.ts';
import type { Job, Page } from '../api/types.ts';
import { useReply } from '../api/use-reply.ts';
import { href } from '../route.ts';
import { jobTitle } from '../text/goals.ts';
import { when } from '../text/numbers.ts';

/** Links to the job whose samples this one took over, and to those that took over its own. They may be of other games. */
export function Chain({ job }: { job: Job }): VNode {
  const jobs = useReply<Page<Job>>(jobsCall()).data?.items ?? [];
  const link = (relation: string) => (other: Job) => (
    <p key={other.id} class="help">
      {relation} <a href={href('jobs', other.id)}>{jobTitle(other)}</a> of {when(other.createdAt)}
    </p>
  );
  return (
    <nav class="chain" aria-label="Related jobs">
      {jobs.filter(({ id }) => id === job.continueFrom).map(link('Continues'))}
      {jobs.filter(({ continueFrom }) => continueFrom === job.id).map(link('Continued by'))}
    </nav>
  );
}
