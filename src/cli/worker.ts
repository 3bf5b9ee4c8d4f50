import { Problem } from '../problem.ts';

export async function worker(_options: {
  redis: string;
  simulators?: string;
  concurrency?: number;
  logLevel: string;
}): Promise<void> {
  throw new Problem(503, 'Workers are not available in this version.');
}
