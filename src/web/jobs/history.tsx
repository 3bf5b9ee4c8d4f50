import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Job, Page, Round } from '../api/types.ts';
import { useReply } from '../api/use-reply.ts';
import { fillsTable } from '../text/goals.ts';
import { Card } from '../ui/card.tsx';
import { Loaded } from '../ui/loaded.tsx';
import { ActiveChart, RegretChart, ToleranceChart } from './history-charts.tsx';

const MOST_POINTS = 400;

function Charts({ job, all }: { job: Job; all: Round[] }): VNode {
  const every = Math.ceil(all.length / MOST_POINTS);
  const rounds = all.filter((_, k) => k % every === 0 || k === all.length - 1);
  if (rounds.length === 0) return <p class="help">No round of sampling has finished.</p>;
  return (
    <div class="pair">
      {rounds.some(({ curves }) => curves) && <RegretChart rounds={rounds} />}
      {rounds.some(({ achievedEpsilon, queries }) => achievedEpsilon && queries > 0) && (
        <ToleranceChart rounds={rounds} epsilon={job.epsilon} />
      )}
      {fillsTable(job) && <ActiveChart rounds={rounds} ended={job.status === 'succeeded'} />}
    </div>
  );
}

/** A job's rounds as curves, which grow while it runs. */
export function History({ job }: { job: Job }): VNode {
  const call = { path: `jobs/${job.id}/history`, query: { limit: 100_000 } };
  const reply = useReply<Page<Round>>(call, { everyMs: job.endedAt ? undefined : 700 });
  const charts = useMemo(
    () => reply.data && <Charts job={job} all={reply.data.items} />,
    [reply.data?.items.length, job.status],
  );
  return (
    <Card title={reply.data?.items.some(({ curves }) => curves) ? 'Learning' : 'Sampling'} call={call}>
      <Loaded reply={reply}>{() => charts}</Loaded>
    </Card>
  );
}
