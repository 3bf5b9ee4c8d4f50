import { certifier } from './certifier.ts';
import { checks } from './checks.ts';
import { designConcepts } from './design-concepts.ts';
import { errorCodes } from './error-codes.ts';
import { findings } from './findings.ts';
import { FORMAT_1_TABLES } from './format-1.ts';
import { hasTable } from './has-table.ts';
import { jobStates } from './job-states.ts';
import { leases } from './leases.ts';
import { looseSamples } from './loose-samples.ts';
import { observedTally } from './observed-tally.ts';
import { rankingRounds } from './ranking-rounds.ts';
import { refutedJobs } from './refuted-jobs.ts';
import { sampleSeeds } from './sample-seeds.ts';
import { sharedBlobs } from './shared-blobs.ts';
import type { Step, StoredGame, StoredJob } from './step.ts';
import { tableStates } from './table-states.ts';
import { uploadPrints } from './upload-prints.ts';

/** The steps that lead to each format from the one before, in order. Once a format is released, its list is fixed. */
const FORMATS: Step[][] = [
  // Format 1: version 0.1.
  [{ sql: FORMAT_1_TABLES }],
  // Format 2: version 0.2.
  [
    // Each step has a file of its own.
    sharedBlobs,
    errorCodes,
    refutedJobs,
    leases,
    hasTable,
    checks,
    observedTally,
    sampleSeeds,
    looseSamples,
    certifier,
    // This one drops a table's `memory`, so the steps that read it come first.
    tableStates,
  ],
  // Format 3.
  [jobStates, rankingRounds, uploadPrints, findings, designConcepts],
];

export const LATEST_FORMAT = FORMATS.length;

export function stepsAfter(format: number): Step[] {
  return FORMATS.slice(format).flat();
}

/** Brings games and jobs that were saved outside a database up to date, in place. */
export function upgrade(format: number, { games, jobs }: { games: StoredGame[]; jobs: StoredJob[] }): void {
  for (const step of stepsAfter(format)) {
    for (const stored of games) step.game?.(stored);
    for (const stored of jobs) step.job?.(stored);
  }
}
