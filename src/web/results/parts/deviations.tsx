import { areaY, dot, gridY, line, pointer, ruleX, ruleY, tip } from '@observablehq/plot';
import type { VNode } from 'preact';
import { hasBox, type Strategy } from '../../../game/box.ts';
import type { ListedPlay } from '../../../game/play.ts';
import type { BoxReply } from '../../../schemas/play.ts';
import type { Player, Sent } from '../../api/types.ts';
import { listOf } from '../../text/labels.ts';
import { atMost, boundsOf, count, digits, estimateOf, LIKELY, likelyOf } from '../../text/numbers.ts';
import { Figure } from '../../ui/figure.tsx';
import { ShowMore } from '../../ui/show-more.tsx';
import { Note } from './query-card.tsx';

/** What an answer says of the deviations within intervals and boxes. */
export type Tested = Sent<BoxReply> & { play?: ListedPlay };

type Curve = NonNullable<Tested['curves']>[number];

const FIRST_CURVES = 4;

/** The bounds are drawn whole if they reach no further than this many heights of the curve above it. */
const MOST_HEADROOM = 1;

/** The gains that the picture spans. Bounds that the range has set would flatten the curve, so they may leave it. */
function gainsInView({ points }: Curve): [number, number] {
  const ends = points.flatMap(({ gain }) => [
    gain.estimate ?? 0,
    likelyOf(gain)?.lower ?? 0,
    likelyOf(gain)?.upper ?? 0,
  ]);
  const [low, high] = [Math.min(...ends), Math.max(...ends)];
  const bound = Math.max(high, ...points.map(({ gain }) => gain.upper ?? 0));
  const top = high === low || bound - high <= MOST_HEADROOM * (high - low) ? bound : high;
  const padding = (top - low) / 8;
  return [low - padding, top + padding];
}

function GainCurve({ curve, played }: { curve: Curve; played: ListedPlay[number] }): VNode {
  const { player, parameter, points } = curve;
  const onAxis = (strategy: Strategy): number =>
    Number(parameter ? Reflect.get(Object(strategy), parameter) : strategy);
  const likeliest = Math.max(...played.map(({ probability }) => probability));
  const gains = points.map(({ value, gain }) => ({ value, ...gain }));
  const likely = points.flatMap(({ value, gain }) => (likelyOf(gain) ? { value, ...likelyOf(gain) } : []));
  const title = (gain: (typeof gains)[number]): string =>
    `${digits(gain.value)}: ${estimateOf(gain)} (${boundsOf(gain)})`;
  const domain = gainsInView(curve);
  const bound = Math.max(...gains.map(({ upper }) => upper ?? 0));
  const beyond = bound > domain[1] ? `, and goes on up to ${atMost(bound)}` : '';
  const at = { x: 'value', y: 'estimate' };
  return (
    <Figure
      title={`What ${player} gains by another ${parameter ?? 'number'}`}
      help={`The band spans the bounds at the dots${beyond}. Dashed is ${LIKELY}.${parameter ? ' The other parameters stay as they are played most.' : ''}`}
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
          areaY(gains, { x: 'value', y1: 'lower', y2: 'upper', fill: 'var(--accent)', fillOpacity: 0.12, clip: true }),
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
          any interval or box gains more than the bound on it.
        </Note>
      )}
      <ShowMore items={curves.filter(({ points }) => points.length > 1)} first={FIRST_CURVES}>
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
