import { backUp } from '../store/backup.ts';
import { count } from './text.ts';

export function backup(file: string, { db }: { db: string }): void {
  const { games, jobs } = backUp(db, file);
  console.log(`Copied ${count(games, 'game')} and ${count(jobs, 'job')} to ${file}.`);
}
