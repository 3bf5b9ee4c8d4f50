import type { VNode } from 'preact';
import type { Game } from '../api/types.ts';
import { count, counted } from '../text/numbers.ts';

/** What became of the latest file of an imported game. */
export function LastFile({ game: { lastFile, observed } }: { game: Game }): VNode | null {
  if (!lastFile || !observed) return null;
  const { added, repeated, unfinished, notes } = lastFile;
  const sentences = [
    `The last file added ${counted(added, 'observation')}.`,
    repeated > 0 && `It repeated ${count(repeated)} from earlier files, which count once.`,
    unfinished > 0 && `${count(unfinished)} had no result, and do not count.`,
    ...notes,
  ];
  return <p class="help">{sentences.filter(Boolean).join(' ')}</p>;
}
