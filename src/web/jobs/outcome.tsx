import type { VNode } from 'preact';
import type { Game, Job } from '../api/types.ts';
import { Result } from '../results/result.tsx';
import { Tabs } from '../ui/tabs.tsx';
import { History } from './history.tsx';
import { Settings } from './settings.tsx';
import { Shortfall } from './shortfall.tsx';
import { hasSamples } from './state.ts';

/** A job that has ended: its answer first, then the views of what it learned. */
export function Outcome({ game, job, view }: { game: Game; job: Job; view?: string }): VNode {
  const sampled = job.status === 'succeeded' || hasSamples(job);
  const run = (
    <>
      {sampled && <History job={job} />}
      <Settings job={job} />
    </>
  );
  const last = { id: 'sampling', title: 'Sampling', view: run };
  return (
    <>
      <Shortfall game={game} job={job} />
      {sampled ? (
        <Result game={game} job={job} view={view} last={last} />
      ) : (
        <Tabs base={['jobs', job.id]} tabs={[last]} />
      )}
    </>
  );
}
