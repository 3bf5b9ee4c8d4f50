import { areaY, dot, gridY, line, type PlotOptions, pointer, ruleY, tip } from '@observablehq/plot';
import type { VNode } from 'preact';
import type { Round } from '../api/types.ts';
import { atMost, count, digits } from '../text/numbers.ts';
import { seriesColour } from '../ui/colours.ts';
import { Figure } from '../ui/figure.tsx';

function countAxis(label: string): PlotOptions['x'] {
  return { label, labelAnchor: 'center', labelArrow: 'none', zero: true, ticks: 4, tickSize: 0, tickFormat: count };
}

export function ToleranceChart({ rounds, epsilon }: { rounds: Round[]; epsilon?: number }): VNode {
  const points = rounds.flatMap(({ queries, achievedEpsilon }) =>
    achievedEpsilon ? [[queries, achievedEpsilon]] : [],
  );
  const powers = [...points.map(([, reached]) => reached), ...(epsilon ? [epsilon] : [])].map(Math.log10);
  const [least, most] = [Math.floor(Math.min(...powers)), Math.ceil(Math.max(...powers))];
  const decades = Array.from({ length: most - least + 1 }, (_, k) => 10 ** (least + k));
  const title = ([queries, reached]: number[]): string => `ε = ${atMost(reached)} after ${count(queries)} queries`;
  return (
    <Figure
      title="The tolerance shrinks"
      rows={() =>
        points.map(([queries, reached]) => [
          ['Queries', queries],
          ['Tolerance', reached],
        ])
      }
      help={`The ε that could be guaranteed at each point${epsilon ? ', and the aim (dashed)' : ''}.`}
      options={{
        x: countAxis('Simulator queries'),
        y: { label: null, type: 'log', nice: true, ticks: decades, tickSize: 0, tickFormat: '~g' },
        marks: [
          gridY({ ticks: decades }),
          ruleY(epsilon ? [epsilon] : [], { stroke: 'var(--mark)', strokeDasharray: '4 4' }),
          line(points, { stroke: 'var(--accent)', strokeWidth: 2 }),
          dot(points.slice(-1), { fill: 'var(--accent)', r: 4 }),
          tip(points, pointer({ x: '0', y: '1', title })),
        ],
      }}
    />
  );
}

export function ActiveChart({ rounds, ended }: { rounds: Round[]; ended: boolean }): VNode {
  // A round samples its profiles from the count of the round before up to its own.
  const points = [{ ...rounds[0], conditions: 0 }, ...rounds];
  if (ended) points.push({ ...points[points.length - 1], activeProfiles: 0 });
  const steps = { x: 'conditions', y: 'activeProfiles', curve: 'step-before' } as const;
  return (
    <Figure
      title="Profiles still being sampled"
      rows={() =>
        rounds.map((round) => [
          ['Samples per profile', round.conditions],
          ['Profiles', round.activeProfiles],
        ])
      }
      help="A profile is dropped once it is known well enough."
      options={{
        x: countAxis('Samples per profile'),
        y: { label: null, zero: true, ticks: 4, tickSize: 0, tickFormat: (n) => (Number.isInteger(n) ? count(n) : '') },
        marks: [
          gridY({ ticks: 4 }),
          areaY(points, { ...steps, fill: 'var(--effort)', fillOpacity: 0.15 }),
          line(points, { ...steps, stroke: 'var(--effort)', strokeWidth: 2 }),
        ],
      }}
    />
  );
}

/** Among a round's curves, `plays` is how long the learners have played, and `regret` is the worst of theirs. */
export function RegretChart({ rounds }: { rounds: Round[] }): VNode {
  const points = rounds.flatMap(({ curves: { plays, ...regrets } = {} }) =>
    Object.entries(regrets).map(([name, regret]) => ({ plays, name, regret })),
  );
  const names = [...new Set(points.map(({ name }) => name))].filter((name) => name !== 'regret');
  const colours = names.map((_, k) => seriesColour(k, names.length));
  const curve = { x: 'plays', y: 'regret' };
  const title = ({ name, regret }: (typeof points)[number]): string => `${name}: ${digits(regret)}`;
  return (
    <Figure
      title="The learners' regret"
      help="What a player would have gained a round by playing otherwise. The guarantee comes from a later test."
      options={{
        x: { ...countAxis('Rounds of play'), type: 'log', zero: false, tickFormat: '~s' },
        y: { label: null, zero: true, ticks: 4, tickSize: 0 },
        color: { domain: names, range: colours },
        marks: [
          gridY({ ticks: 4 }),
          line(
            points.filter(({ name }) => name !== 'regret'),
            { ...curve, stroke: 'name', strokeWidth: 1.2 },
          ),
          line(
            points.filter(({ name }) => name === 'regret'),
            { ...curve, stroke: 'var(--text)', strokeWidth: 2 },
          ),
          tip(points, pointer({ ...curve, title })),
        ],
      }}
      legend={[
        { text: 'the greatest', colour: 'var(--text)' },
        ...names.map((name, k) => ({ text: name.replace(/^regret of /, ''), colour: colours[k] })),
      ]}
      rows={() => rounds.map(({ curves = {} }) => Object.entries(curves))}
    />
  );
}
