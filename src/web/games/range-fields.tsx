import type { VNode } from 'preact';
import { TextField } from '../forms/fields.tsx';
import type { Bind } from '../forms/use-form.ts';

export function RangeFields({ bind, otherwise }: { bind: Bind<'low' | 'high'>; otherwise: string }): VNode {
  return (
    <fieldset class="stack tight">
      <legend>Payoff range</legend>
      <p class="help">The guarantee rests on it: no single payoff may ever lie outside. {otherwise}</p>
      <div class="fields">
        <TextField label="Lowest possible payoff" field="range[0]" {...bind('low')} />
        <TextField label="Highest possible payoff" field="range[1]" {...bind('high')} />
      </div>
    </fieldset>
  );
}
