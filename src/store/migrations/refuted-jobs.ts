import type { Step } from './step.ts';

const OUT_OF_RANGE = /outside the range/;
const CONTRADICTION = /^Later samples of profile .* contradict earlier ones/;

/** Version 0.1 kept the bounds of a job that had seen a value outside the range, or samples that drifted. */
export const refutedJobs: Step = {
  sql: `
    -- Why another job's samples refute this one.
    ALTER TABLE jobs ADD COLUMN refuted_by TEXT;

    UPDATE jobs SET refuted_by = (
      SELECT 'Another job has disproved the range that this one relies on. ' || (finder.error ->> 'detail')
      FROM jobs AS finder
      WHERE finder.game_id = jobs.game_id AND finder.id != jobs.id AND finder.ended_at >= jobs.created_at
        AND finder.error ->> 'detail' LIKE '%outside the range%'
    );

    UPDATE jobs SET ended_at = created_at WHERE ended_at IS NULL AND tally ->> 'warnings' LIKE '%contradict earlier ones%';`,

  job({ job }) {
    const contradiction = job.tally.warnings.find((warning: string) => CONTRADICTION.test(warning));
    if (OUT_OF_RANGE.test(job.error?.detail ?? '')) {
      job.error = { code: 'refuted', detail: job.error.detail, remedy: 'widen-range' };
    } else if (contradiction) {
      job.status = 'failed';
      job.error = { code: 'refuted', detail: contradiction };
    }
  },
};
