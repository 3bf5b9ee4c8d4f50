/** The tables of format 1, that of version 0.1. A new database starts with them, and is then upgraded like any other. */
export const FORMAT_1_TABLES = `
CREATE TABLE games (
  seq INTEGER PRIMARY KEY AUTOINCREMENT,
  id TEXT NOT NULL UNIQUE,
  -- JSON: the players, range, metrics and simulator.
  body TEXT NOT NULL,
  -- Rises whenever the game's blocks change.
  revision INTEGER NOT NULL DEFAULT 0
) STRICT;

-- A known game's payoffs, or the statistics of imported observations.
CREATE TABLE game_blocks (
  game_id TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
  key TEXT NOT NULL,
  -- The CRC-32 of data, here and below. SQLite does not notice damage inside a value.
  crc INTEGER NOT NULL,
  data BLOB NOT NULL,
  PRIMARY KEY (game_id, key)
) STRICT;

CREATE TABLE jobs (
  seq INTEGER PRIMARY KEY AUTOINCREMENT,
  id TEXT NOT NULL UNIQUE,
  game_id TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
  -- JSON, as are tally and error.
  settings TEXT NOT NULL,
  status TEXT NOT NULL,
  tally TEXT NOT NULL,
  error TEXT,
  created_at TEXT NOT NULL,
  ended_at TEXT,
  -- Rises with every checkpoint.
  revision INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE INDEX jobs_by_game ON jobs (game_id);
CREATE INDEX jobs_by_status ON jobs (status);

-- The sampler's state. For a table job these are the per-index statistics, as pages of doubles.
CREATE TABLE job_blocks (
  job_id TEXT NOT NULL REFERENCES jobs (id) ON DELETE CASCADE,
  key TEXT NOT NULL,
  crc INTEGER NOT NULL,
  data BLOB NOT NULL,
  PRIMARY KEY (job_id, key)
) STRICT;

-- A copy of the estimated table that a job plays on, whose original may be deleted or gain observations.
CREATE TABLE input_blocks (
  job_id TEXT NOT NULL REFERENCES jobs (id) ON DELETE CASCADE,
  key TEXT NOT NULL,
  crc INTEGER NOT NULL,
  data BLOB NOT NULL,
  PRIMARY KEY (job_id, key)
) STRICT;

CREATE TABLE rounds (
  job_id TEXT NOT NULL REFERENCES jobs (id) ON DELETE CASCADE,
  round INTEGER NOT NULL,
  queries INTEGER NOT NULL,
  conditions INTEGER NOT NULL,
  active_profiles INTEGER NOT NULL,
  achieved_epsilon REAL,
  seconds REAL NOT NULL,
  -- JSON: points of further curves, by name.
  curves TEXT,
  PRIMARY KEY (job_id, round)
) STRICT, WITHOUT ROWID;

-- With keepSamples: runs of consecutive samples of one profile.
CREATE TABLE samples (
  seq INTEGER PRIMARY KEY,
  job_id TEXT NOT NULL REFERENCES jobs (id) ON DELETE CASCADE,
  -- JSON: a strategy name per seat.
  profile TEXT NOT NULL,
  first INTEGER NOT NULL,
  crc INTEGER NOT NULL,
  -- Doubles: for each sample, a utility per seat and then the metrics.
  data BLOB NOT NULL
) STRICT;

CREATE INDEX samples_in_order ON samples (job_id, profile, first);
`;
