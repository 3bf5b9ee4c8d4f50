import type { ComponentChildren, VNode } from 'preact';
import { isLogFormat } from '../../formats/limits.ts';
import { Select, TextArea, TextField } from '../forms/fields.tsx';
import type { Bind } from '../forms/use-form.ts';
import type { Draft } from './draft.ts';

const SEATINGS = [
  ['', 'As the file shows'],
  ['keep', 'May matter, as who moves first does'],
  ['ignore', 'Means nothing'],
] as const;

const CELLS = [
  ['', 'As the file shows'],
  ['utilities', 'The row’s payoff against the column'],
  ['wins', 'The number of the row’s wins'],
] as const;

interface Props {
  bind: Bind<keyof Draft>;
  /** False for a further file, which is read like the game's first. */
  isFirst: boolean;
  children?: ComponentChildren;
}

/** What few files need. */
export function MoreSettings({ bind, isFirst, children }: Props): VNode {
  const format = bind('format').value;
  return (
    <details>
      <summary>More settings</summary>
      <div class="stack">
        {children}
        <div class="fields">
          {isLogFormat(format) && (
            <>
              <Select<string> label="The order of the sides" field="seating" {...bind('seating')} options={SEATINGS} />
              <TextField
                label="Result codes"
                field="codes"
                placeholder="H,A,D"
                hint="The results that mean a win of the first side, a win of the second, and a draw."
                {...bind('codes')}
              />
            </>
          )}
          {isFirst && format !== 'nfg' && (
            <TextField
              label="Constant sum"
              field="constantSum"
              hint="What the payoffs of every match add up to, if that is fixed."
              {...bind('constantSum')}
            />
          )}
          {isFirst && format === 'csv' && (
            <Select<string> label="A matrix’s cell is" field="cells" {...bind('cells')} options={CELLS} />
          )}
        </div>
        <TextArea
          label="Further options"
          field="options"
          hint="Any option that a message names, each on its own line, as in encoding=windows-1252."
          {...bind('options')}
        />
      </div>
    </details>
  );
}
