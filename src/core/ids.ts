import { randomBytes } from 'node:crypto';

export function newId(kind: 'game' | 'job'): string {
  return `${kind}_${randomBytes(8).toString('hex')}`;
}
