import type { VNode } from 'preact';
import type { Job } from '../api/types.ts';
import { reached } from '../text/guarantee.ts';
import { count, duration } from '../text/numbers.ts';
import { Card } from '../ui/card.tsx';
import { Stats } from '../ui/stats.tsx';

export function Settings({ job }: { job: Job }): VNode {
  return (
    <Card title="Cost and settings" call={{ path: `jobs/${job.id}` }}>
      <Stats
        items={[
          ['Simulator queries', count(job.queries), `in ${duration(job.progress.elapsedSeconds)}`],
          ['Tolerance ε', reached(job) ?? '–', job.epsilon ? `asked for ${job.epsilon}` : undefined],
          ['Chance of error δ', job.delta],
          ['Method', job.algorithm, job.learner ?? `${job.bound} bounds`],
          ['Seed', job.seed, job.repeatable ? 'repeats this result' : 'the simulator ignores it'],
        ]}
      />
    </Card>
  );
}
