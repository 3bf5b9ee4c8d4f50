import type { VNode } from 'preact';
import type { Game } from '../api/types.ts';
import { listOf } from '../text/labels.ts';
import { count, counted } from '../text/numbers.ts';

const MOST_NAMES = 20;

/** The first matches of a log in words, so that a misread column shows. */
export function Examples({ sentences = [] }: { sentences?: string[] }): VNode | null {
  if (sentences.length === 0) return null;
  return (
    <ul class="examples" aria-label="The first matches">
      {sentences.map((sentence, k) => (
        <li key={k}>{sentence}</li>
      ))}
    </ul>
  );
}

function describeNames(names: string[]): string {
  const quoted = names.slice(0, MOST_NAMES).map((name) => `“${name}”`);
  const all = names.length > MOST_NAMES ? [...quoted, `${count(names.length - MOST_NAMES)} more`] : quoted;
  return `${counted(names.length, 'new name')}: ${listOf(all)}.`;
}

/** What a further file would do. `game` is the game as it would then be. */
export function Addition({ game: { lastFile, observed } }: { game: Game }): VNode | null {
  if (!lastFile || !observed) return null;
  const { added, repeated, unfinished, newNames = [], examples } = lastFile;
  return (
    <div class="finding" role="status">
      <p>
        The file would <b>{`${added < 0 ? 'remove' : 'add'} ${counted(Math.abs(added), 'observation')}`}</b>, which
        makes {count(observed.observations)}.{' '}
        {repeated > 0 && `Its other rows take the place of the ${count(repeated)} so far. `}
        {unfinished > 0 && `${count(unfinished)} have no result, and do not count.`}
      </p>
      <p>{newNames.length > 0 ? `It brings ${describeNames(newNames)} Check the spelling.` : 'No name is new.'}</p>
      <Examples sentences={examples} />
    </div>
  );
}

/** What became of the latest file of an imported game. */
export function LastFile({ game: { lastFile, observed } }: { game: Game }): VNode | null {
  if (!lastFile || !observed) return null;
  const { added, repeated, unfinished, notes, newNames = [], examples = [] } = lastFile;
  const sentences = [
    `The last file ${added < 0 ? 'removed' : 'added'} ${counted(Math.abs(added), 'observation')}.`,
    repeated > 0 && `It took the place of ${count(repeated)} from earlier files.`,
    newNames.length > 0 && `It brought ${describeNames(newNames)}`,
    unfinished > 0 && `${count(unfinished)} had no result, and do not count.`,
    ...notes,
    examples.length > 0 && `It begins: ${examples.join('; ')}.`,
  ];
  return <p class="help">{sentences.filter(Boolean).join(' ')}</p>;
}
