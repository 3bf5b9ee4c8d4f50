import type { VNode } from 'preact';
import { TextField } from '../ui/fields.tsx';
import { EMPTY_PLAYER, type PlayerDraft } from './draft.ts';

export function PlayersEditor({
  value,
  onChange,
}: {
  value: PlayerDraft[];
  onChange(value: PlayerDraft[]): void;
}): VNode {
  return (
    <fieldset class="stack tight">
      <legend>Players</legend>
      <p class="help">
        List them in the order that your simulator expects. Give identical players one row with several seats: that
        needs far fewer queries. An empty row is left out.
      </p>
      {value.map((player, p) => {
        const bind = (key: keyof PlayerDraft) => ({
          value: player[key],
          onChange: (text: string) => onChange(value.with(p, { ...player, [key]: text })),
        });
        return (
          <fieldset key={p} class="player" aria-label={`Player ${p + 1}`}>
            <TextField label="Name" {...bind('name')} />
            <TextField label="Seats" type="number" {...bind('count')} />
            <TextField label="Strategies, with commas" {...bind('strategies')} />
          </fieldset>
        );
      })}
      <button type="button" class="small more" onClick={() => onChange([...value, EMPTY_PLAYER])}>
        Add a player
      </button>
    </fieldset>
  );
}
