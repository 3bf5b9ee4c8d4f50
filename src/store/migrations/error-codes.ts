import type { Step } from './step.ts';

const CODE_OF_STATUS: Record<number, string> = {
  400: 'invalid',
  403: 'forbidden',
  404: 'not-found',
  409: 'conflict',
  413: 'too-large',
  422: 'impossible',
  502: 'simulator-failed',
  503: 'unavailable',
  504: 'timeout',
  507: 'storage-full',
};

/** A failed job's error had an HTTP status, and now has a code. */
export const errorCodes: Step = {
  job({ job }) {
    if (job.error) job.error = { code: CODE_OF_STATUS[job.error.status] ?? 'internal', detail: job.error.detail };
  },
};
