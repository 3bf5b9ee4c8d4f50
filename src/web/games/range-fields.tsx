import type { VNode } from 'preact';
import { TextField } from '../ui/fields.tsx';
import type { Bind } from '../ui/use-form.ts';

export function RangeFields({
  bind,
  otherwise,
}: {
  bind: Bind<{ low: string; high: string }>;
  otherwise: string;
}): VNode {
  return (
    <fieldset class="stack tight">
      <legend>Payoff range</legend>
      <p class="help">The guarantee rests on it: no single payoff may ever lie outside. {otherwise}</p>
      <div class="fields">
        <TextField label="Lowest possible payoff" type="number" {...bind('low')} />
        <TextField label="Highest possible payoff" type="number" {...bind('high')} />
      </div>
    </fieldset>
  );
}
