import type { Finding } from '../certify/finding.ts';
import { hasBox, pointNamed } from '../game/box.ts';
import type { Player } from '../game/game.ts';
import type { OpenJob } from '../samples/method.ts';
import type { BoxReply, Coverage } from '../schemas/play.ts';
import { BoxSearch, type BoxSearchState, beginBoxSearch } from '../search/boxes/box-search.ts';
import { GivenPlay } from '../search/boxes/given-play.ts';
import { Points } from '../search/boxes/points.ts';
import { supportOf } from '../search/boxes/support.ts';
import type { LikelyInterval } from '../stats/likely.ts';
import type { Search } from './certified.ts';
import { boxDrawCost } from './coverage.ts';

/** Joins the search of intervals and boxes (search/boxes) to a job, and gives its part of the answer. */

/** The goal `regret` looks for best replies with the queries of so many full draws, or with this share of a budget. */
const LOOK = { draws: 16, ofBudget: 0.3 };

export function boxSearchOf({ game, settings, samples }: OpenJob): Search {
  const points = new Points(game.players, (player, name) => samples.addStrategy(player, name));
  const coverage = settings.coverage as Coverage;
  const drawCost = boxDrawCost(game, settings);
  const options = { drawCost, untested: coverage.untested };
  const { goal, epsilon, maxQueries = Infinity } = settings;
  if (goal.type === 'regret') {
    const mostSearch = Math.min(LOOK.ofBudget * maxQueries, epsilon === undefined ? Infinity : LOOK.draws * drawCost);
    return {
      name: 'best replies',
      open: (state, mix) => new GivenPlay(points, state, mix as number[][], coverage),
      options: { ...options, mostSearch, start: undefined },
    };
  }
  return {
    name: 'boxes',
    open(state, start) {
      if (Object.keys(state).length === 0) Object.assign(state, beginBoxSearch(points, start));
      return new BoxSearch(points, state as BoxSearchState, { isOneLeg: epsilon === undefined, coverage });
    },
    options,
  };
}

const NO_GAIN: LikelyInterval = { estimate: 0, lower: 0, upper: 0, likely: [0, 0] };

type Gains = NonNullable<Finding['gains']>[number];

/** The tested points that differ from `centre` in one side only, as a curve for each side. */
function curvesOf(player: Player, centre: number, gains: Gains): NonNullable<BoxReply['curves']> {
  const from = pointNamed(player, player.strategies[centre]);
  const tested = gains.map(({ strategy, ...gain }) => ({
    point: pointNamed(player, player.strategies[strategy]),
    gain,
  }));
  return from.map((_, side) => ({
    player: player.name,
    parameter: Object.keys(player.parameters ?? {})[side],
    points: tested
      .filter(({ point }) => point.every((value, other) => other === side || value === from[other]))
      .map(({ point, gain }) => ({ value: point[side], gain }))
      .sort((a, b) => a.value - b.value),
  }));
}

/** The fields that an answer has if its certificate chose among the points of boxes. */
export function boxAnswer(players: readonly Player[], { play, gains, untested }: Partial<Finding>): BoxReply {
  if (!gains || !play || !('mix' in play)) return {};
  const curves = supportOf(play.mix).flatMap(([{ strategy }, ...others], p) => {
    const own = others.length === 0 ? [{ strategy, ...NO_GAIN }, ...gains[p]] : gains[p];
    return hasBox(players[p]) ? curvesOf(players[p], strategy, own) : [];
  });
  return { deviations: gains.map(({ length }) => length), untested, curves };
}
