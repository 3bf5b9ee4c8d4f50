import type { VNode } from 'preact';
import type { Job } from '../api/types.ts';
import { fillsTable } from '../text/goals.ts';
import { reached } from '../text/guarantee.ts';
import { count, counted, duration } from '../text/numbers.ts';
import { Card } from '../ui/card.tsx';
import { Stats } from '../ui/stats.tsx';

/** A job that has not ended. */
export function Progress({ job }: { job: Job }): VNode {
  const { fraction, etaSeconds, elapsedSeconds, queriesPerSecond, activeProfiles, rounds } = job.progress;
  const aim = job.promise && `Sampling until ${job.promise}.`;
  return (
    <Card title="Progress" help={aim} call={{ path: `jobs/${job.id}/events` }}>
      <div class="meter">
        <progress value={fraction} aria-label="Share of the work that is done" />
        <b>{Math.floor(100 * fraction)}%</b>
      </div>
      <Stats
        items={[
          [
            'Time left',
            etaSeconds === null ? '–' : `about ${duration(Math.max(1, etaSeconds))}`,
            `${duration(elapsedSeconds)} so far`,
          ],
          ['Tolerance ε', reached(job) ?? '–', job.epsilon ? `aiming for ${job.epsilon}` : undefined],
          ['Simulator queries', count(job.queries), `${count(queriesPerSecond)} a second`],
          !fillsTable(job)
            ? ['Round', count(rounds)]
            : ['Still sampling', counted(activeProfiles, 'profile'), `round ${count(rounds)}`],
        ]}
      />
      {job.notice && <p class="notice">{job.notice}</p>}
    </Card>
  );
}
