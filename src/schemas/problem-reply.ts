import type { z } from 'zod';
import { type Hints, hintFor, PROBLEM_CODES, type ProblemCode, type ProblemData, remedyFor } from '../problem.ts';
import type { problem } from './common.ts';

const HEADS: Record<ProblemCode, { status: number; title: string }> = {
  invalid: { status: 400, title: 'Bad request' },
  unauthorized: { status: 401, title: 'Unauthorized' },
  forbidden: { status: 403, title: 'Forbidden' },
  'not-found': { status: 404, title: 'Not found' },
  conflict: { status: 409, title: 'Conflict' },
  gone: { status: 410, title: 'No longer needed' },
  'too-large': { status: 413, title: 'Too large' },
  'unsupported-type': { status: 415, title: 'Unsupported media type' },
  impossible: { status: 422, title: 'Cannot be done' },
  internal: { status: 500, title: 'Internal error' },
  'simulator-failed': { status: 502, title: 'Simulator failed' },
  unavailable: { status: 503, title: 'Unavailable' },
  timeout: { status: 504, title: 'Out of time' },
  'storage-full': { status: 507, title: 'Out of storage' },
  refuted: { status: 502, title: 'Assumption refuted' },
};

export type ProblemReply = z.output<typeof problem>;

/** An error as replies show it (RFC 9457). */
export function problemReply(data: ProblemData, hints: Hints): ProblemReply {
  const { code, detail, fields, choices } = data;
  return {
    type: 'about:blank',
    ...HEADS[code],
    code,
    detail,
    remedy: remedyFor(data),
    hint: hintFor(data, hints),
    fields,
    choices,
  };
}

export function codeOfStatus(status: number): ProblemCode {
  return PROBLEM_CODES.find((code) => HEADS[code].status === status) ?? (status < 500 ? 'invalid' : 'internal');
}
