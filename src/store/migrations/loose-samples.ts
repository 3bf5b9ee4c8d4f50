import type { Step } from './step.ts';

/** Deleting a job deleted its kept samples at once, and now leaves them to a sweep: see `store/sample-rows.ts`. */
export const looseSamples: Step = {
  sql: `
    ALTER TABLE samples RENAME TO old_samples;
    -- As before, but with no foreign key.
    CREATE TABLE samples (
      seq INTEGER PRIMARY KEY,
      job_id TEXT NOT NULL,
      profile TEXT NOT NULL,
      first INTEGER NOT NULL,
      crc INTEGER NOT NULL,
      data BLOB NOT NULL,
      seeds BLOB
    ) STRICT;
    INSERT INTO samples SELECT seq, job_id, profile, first, crc, data, seeds FROM old_samples;
    DROP TABLE old_samples;
    CREATE INDEX samples_in_order ON samples (job_id, profile, first);

    -- Ids of jobs that may have samples though they do not exist.
    CREATE TABLE loose_samples (job_id TEXT PRIMARY KEY) STRICT;
    CREATE TRIGGER job_deleted AFTER DELETE ON jobs
    BEGIN INSERT OR IGNORE INTO loose_samples VALUES (old.id); END;`,
};
