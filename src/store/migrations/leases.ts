import type { Step } from './step.ts';

/** The leases of external simulators. The fields are those of LeaseRecord. */
export const leases: Step = {
  sql: `
    CREATE TABLE leases (
      seq INTEGER PRIMARY KEY,
      id TEXT NOT NULL UNIQUE,
      game_id TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
      job_id TEXT REFERENCES jobs (id) ON DELETE SET NULL,
      state TEXT NOT NULL,
      expires_at INTEGER NOT NULL,
      -- JSON.
      work TEXT,
      crc INTEGER,
      -- Doubles.
      data BLOB
    ) STRICT;

    CREATE INDEX leases_by_game ON leases (game_id);
    CREATE INDEX leases_by_job ON leases (job_id);
  `,
};
