import type { VNode } from 'preact';
import type { Game, Job } from '../api/types.ts';
import { GoalAnswer, TableAnswer } from '../results/answer.tsx';
import { tableTabs } from '../results/tabs.tsx';
import { jobGuarantee } from '../text/guarantee.ts';
import { Tabs } from '../ui/tabs.tsx';
import { History } from './history.tsx';
import { Settings } from './settings.tsx';

const KEPT = 'Its samples are kept, so you can continue it.';

function Shortfall({ job: { status, error } }: { job: Job }): VNode | null {
  if (status === 'succeeded') return null;
  if (status !== 'failed') {
    const how = status === 'cancelled' ? 'was cancelled' : 'ran out of queries or attempts';
    return (
      <p class="notice">
        This job {how} before it reached its goal. {KEPT}
      </p>
    );
  }
  return (
    <div class="notice bad stack tight" role="alert">
      <b>{error?.title}</b>
      <p>{error?.detail}</p>
      <p>Once that is fixed, continue the job: no sample is lost.</p>
    </div>
  );
}

/** A job that has ended: its answer first, then the views of what it learned. */
export function Outcome({ game, job, view }: { game: Game; job: Job; view?: string }): VNode {
  const source = { game, path: `jobs/${job.id}`, rough: job.goal.type !== 'utilities' };
  const sampled = job.status === 'succeeded' || job.queries > 0 || job.conditions > 0;
  const run = (
    <>
      {sampled && <History job={job} />}
      <Settings job={job} />
    </>
  );
  return (
    <>
      <Shortfall job={job} />
      {sampled && job.goal.type === 'utilities' && <TableAnswer source={source} guarantee={jobGuarantee(job)} />}
      {sampled && job.goal.type !== 'utilities' && <GoalAnswer game={game} job={job} />}
      <Tabs
        base={['jobs', job.id]}
        open={view}
        tabs={[...(sampled && job.hasTable ? tableTabs(source) : []), { id: 'sampling', title: 'Sampling', view: run }]}
      />
    </>
  );
}
