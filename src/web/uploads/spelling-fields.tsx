import type { VNode } from 'preact';
import { Select, TextField } from '../forms/fields.tsx';
import type { Bind } from '../forms/use-form.ts';

const CHOICES = [
  {
    key: 'blank',
    label: 'An empty result',
    options: [
      ['', 'Ask if there is one'],
      ['draw', 'Is a draw'],
      ['skip', 'Is an unfinished match'],
    ],
  },
  {
    key: 'letterCase',
    label: 'Names that differ only in letter case',
    options: [
      ['', 'Ask if there are any'],
      ['ignore', 'Are one strategy'],
      ['keep', 'Are two strategies'],
    ],
  },
  {
    key: 'decimal',
    label: 'Decimal mark',
    options: [
      ['', 'As the file shows'],
      ['point', 'Point'],
      ['comma', 'Comma'],
    ],
  },
  {
    key: 'seating',
    label: 'The order of the sides',
    options: [
      ['', 'As the file shows'],
      ['keep', 'May matter, as who moves first does'],
      ['ignore', 'Means nothing'],
    ],
  },
] as const;

/** How to take what a log leaves open. */
export function SpellingFields({ bind }: { bind: Bind<(typeof CHOICES)[number]['key'] | 'codes'> }): VNode {
  return (
    <>
      {CHOICES.map(({ key, label, options }) => (
        <Select<string> key={key} label={label} field={key} {...bind(key)} options={options} />
      ))}
      <TextField
        label="Result codes"
        field="codes"
        placeholder="H,A,D"
        hint="The results that mean a win of the first side, a win of the second, and a draw."
        {...bind('codes')}
      />
    </>
  );
}
