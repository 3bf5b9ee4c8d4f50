import { join, resolve } from 'node:path';
import type { runModel } from '../test/support/jobs.ts';

const release = process.env.BENCH_RELEASE;

/** Runs a job on an earlier release, if BENCH_RELEASE names a built checkout of it. */
export const runRelease: typeof runModel | undefined = release
  ? (await import(join(resolve(release), 'test/support/jobs.ts'))).runModel
  : undefined;
