import { areaY, dot, gridY, line, pointer, ruleX, ruleY, tip } from '@observablehq/plot';
import type { VNode } from 'preact';
import { hasBox, type Strategy } from '../../../game/box.ts';
import type { ListedPlay } from '../../../game/play.ts';
import type { BoxReply } from '../../../schemas/play.ts';
import type { Player, Sent } from '../../api/types.ts';
import { listOf } from '../../text/labels.ts';
import { atMost, boundsOf, count, digits, estimateOf, likelyOf } from '../../text/numbers.ts';
import { Figure } from '../../ui/figure.tsx';
import { ShowMore } from '../../ui/show-more.tsx';
import { Note } from './query-card.tsx';

/** What an answer says of the deviations within intervals and boxes. */
export type Tested = Sent<BoxReply> & { play?: ListedPlay };

type Curve = NonNullable<Tested['curves']>[number];

const FIRST_CURVES = 4;

function GainCurve({
  curve: { player, parameter, points },
  played,
}: {
  curve: Curve;
  played: ListedPlay[number];
}): VNode {
  const onAxis = (strategy: Strategy): number =>
    Number(parameter ? Reflect.get(Object(strategy), parameter) : strategy);
  const likeliest = Math.max(...played.map(({ probability }) => probability));
  const gains = points.map(({ value, gain }) => ({ value, ...gain }));
  const likely = points.flatMap(({ value, gain }) => (likelyOf(gain) ? { value, ...likelyOf(gain) } : []));
  const title = (gain: (typeof gains)[number]): string =>
    `${digits(gain.value)}: ${estimateOf(gain)} (${boundsOf(gain)})`;
  // The lower bounds are loose and of little use, so they may leave the picture.
  const shown = [...gains.flatMap(({ estimate, upper }) => [estimate, upper]), ...likely.map(({ lower }) => lower)];
  const ends = [0, ...shown.filter((end) => typeof end === 'number')];
  const domain = [1.3 * Math.min(...ends), 1.1 * Math.max(...ends)];
  const at = { x: 'value', y: 'estimate' };
  return (
    <Figure
      title={`What ${player} gains by another ${parameter ?? 'number'}`}
      help={`The band spans the guaranteed bounds at the dots, and may go on below. The dashed lines are the likely interval, which has no guarantee.${parameter ? ' The other parameters stay as they are played most.' : ''}`}
      legend={[
        { text: 'estimated gain', colour: 'var(--accent)' },
        { text: 'what is played', colour: 'var(--mark)' },
      ]}
      rows={() =>
        points.map(({ value, gain }) => [
          [parameter ?? 'Strategy', value],
          ['Gain', gain],
        ])
      }
      options={{
        x: { label: parameter ?? 'strategy', labelAnchor: 'center', labelArrow: 'none', ticks: 5, tickSize: 0 },
        y: { domain, label: null, ticks: 4, tickSize: 0 },
        marks: [
          gridY({ ticks: 4 }),
          areaY(gains, { x: 'value', y1: 'lower', y2: 'upper', fill: 'var(--accent)', fillOpacity: 0.18, clip: true }),
          ['lower', 'upper'].map((y) =>
            line(likely, { x: 'value', y, stroke: 'var(--text)', strokeWidth: 0.8, strokeDasharray: '3 3' }),
          ),
          ruleY([0], { stroke: 'var(--muted)' }),
          played.map(({ strategy, probability }) =>
            ruleX([onAxis(strategy)], {
              stroke: 'var(--mark)',
              strokeWidth: 2,
              strokeOpacity: probability / likeliest,
            }),
          ),
          line(gains, { ...at, stroke: 'var(--accent)', strokeWidth: 2 }),
          dot(gains, { ...at, fill: 'var(--accent)', r: 3 }),
          tip(gains, pointer({ ...at, title })),
        ],
      }}
    />
  );
}

/** How much of each interval or box the regret covers, and what a deviation along each side earns. */
export function Deviations({ players, tested }: { players: Player[]; tested: Tested }): VNode | null {
  const { play = [], deviations = [], untested, curves = [] } = tested;
  if (!players.some(hasBox)) return null;
  const counts = deviations.map((tried, p) => `${count(tried)} for ${players[p].name}`);
  const playedBy = (name: string): ListedPlay[number] => play[players.findIndex((other) => other.name === name)] ?? [];
  return (
    <>
      {untested !== undefined && (
        <Note>
          The regret covers the strategies that were tested: {listOf(counts)}. Less than {atMost(100 * untested)}% of
          any interval or box gains more than its upper bound.
        </Note>
      )}
      <ShowMore items={curves} first={FIRST_CURVES}>
        {(shown) => (
          <div class="pair">
            {shown.map((curve, k) => (
              <GainCurve key={k} curve={curve} played={playedBy(curve.player)} />
            ))}
          </div>
        )}
      </ShowMore>
    </>
  );
}
