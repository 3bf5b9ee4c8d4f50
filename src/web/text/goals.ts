import type { Job } from '../api/types.ts';

export function jobTitle({ name, title, epsilon }: Job): string {
  return name || title + (epsilon ? `, ε = ${epsilon}` : '');
}
