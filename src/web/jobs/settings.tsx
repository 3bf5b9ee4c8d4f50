import type { VNode } from 'preact';
import type { Job } from '../api/types.ts';
import { reached } from '../text/guarantee.ts';
import { count, duration } from '../text/numbers.ts';
import { Card } from '../ui/card.tsx';
import { Stats } from '../ui/stats.tsx';

export function Settings({ job }: { job: Job }): VNode {
  const extra = job.checkQueries + job.aheadQueries;
  return (
    <Card title="Cost and settings" call={{ path: `jobs/${job.id}` }}>
      <Stats
        items={[
          [
            'Simulator queries',
            count(job.queries),
            `in ${duration(job.progress.elapsedSeconds)}${extra > 0 ? `, and ${count(extra)} more as checks or drawn ahead` : ''}`,
          ],
          ['Tolerance ε', reached(job) ?? '–', job.epsilon ? `asked for ${job.epsilon}` : undefined],
          ['Chance of error δ', job.delta],
          ['Method', job.algorithm, job.learner ?? `${job.bound} bounds`],
          ['Seed', job.seed, job.repeatable ? 'repeats this result' : 'may not repeat this result'],
        ]}
      />
    </Card>
  );
}
