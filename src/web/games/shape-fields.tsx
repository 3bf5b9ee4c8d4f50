import type { VNode } from 'preact';
import { Checkbox, TextField } from '../forms/fields.tsx';
import { Rows } from '../forms/rows.tsx';
import type { Bind } from '../forms/use-form.ts';
import { EMPTY_DESIGN, EMPTY_METRIC, EMPTY_PLAYER } from './draft.ts';
import { strategiesHint } from './typed-strategies.ts';

export function PlayerFields({ bind }: { bind: Bind<'players'> }): VNode {
  return (
    <Rows
      noun="player"
      legend="Players"
      help="List them in the order that your simulator expects. Give identical players one row with several seats: that needs far fewer queries. For numbers write “[1, 2, 5]”, for a grid “0 to 1 step 0.1”, for a whole interval “0 to 1”, and for parameters “shade: 0.5 to 1, curve: 0 to 0.4”."
      empty={EMPTY_PLAYER}
      least={1}
      {...bind('players')}
    >
      {(cell, path) => (
        <>
          <TextField label="Name" field={`${path}.name`} {...cell('name')} />
          <TextField label="Seats" field={`${path}.count`} {...cell('count')} />
          <TextField
            label="Strategies, with commas"
            field={`${path}.strategies`}
            hint={strategiesHint(cell('strategies').value)}
            {...cell('strategies')}
          />
          {Number(cell('count').value) > 1 && (
            <Checkbox
              label="Its seats never hold the same strategy, as at a table of distinct agents"
              value={cell('distinct').value !== ''}
              onChange={(on) => cell('distinct').onChange(on ? 'yes' : '')}
            />
          )}
        </>
      )}
    </Rows>
  );
}

export function MetricFields({ bind }: { bind: Bind<'metrics'> }): VNode {
  return (
    <Rows
      noun="metric"
      legend="Metrics"
      help="Outcomes that your simulator reports beside the payoffs, such as revenue."
      empty={EMPTY_METRIC}
      {...bind('metrics')}
    >
      {(cell, path) => (
        <>
          <TextField label="Metric" field={`${path}.name`} {...cell('name')} />
          <TextField label="From" field={`${path}.range[0]`} {...cell('low')} />
          <TextField label="To" field={`${path}.range[1]`} {...cell('high')} />
        </>
      )}
    </Rows>
  );
}

export function DesignFields({ bind }: { bind: Bind<'designs'> }): VNode {
  return (
    <Rows
      noun="design"
      legend="Designs"
      help="Versions of the rules to compare, such as fees or patches. Each lays its own parameters over the simulator's."
      empty={EMPTY_DESIGN}
      {...bind('designs')}
    >
      {(cell, path) => (
        <>
          <TextField label="Design" field={`${path}.name`} {...cell('name')} />
          <TextField label="What it changes" field={`${path}.params`} placeholder='{"fee": 2}' {...cell('params')} />
        </>
      )}
    </Rows>
  );
}
