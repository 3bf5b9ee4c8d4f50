import type { VNode } from 'preact';
import { TextField } from '../forms/fields.tsx';
import { Rows } from '../forms/rows.tsx';
import type { Bind } from '../forms/use-form.ts';
import { EMPTY_METRIC, EMPTY_PLAYER } from './draft.ts';

export function PlayerFields({ bind }: { bind: Bind<'players'> }): VNode {
  return (
    <Rows
      noun="player"
      legend="Players"
      help="List them in the order that your simulator expects. Give identical players one row with several seats: that needs far fewer queries. An empty row is left out."
      empty={EMPTY_PLAYER}
      {...bind('players')}
    >
      {(cell, path) => (
        <>
          <TextField label="Name" field={`${path}.name`} {...cell('name')} />
          <TextField label="Seats" field={`${path}.count`} {...cell('count')} />
          <TextField label="Strategies, with commas" field={`${path}.strategies`} {...cell('strategies')} />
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
