import type { Finding } from '../certify/finding.ts';
import { hasBox, pointNamed, sidesOf } from '../game/box.ts';
import type { GameShape, Player } from '../game/game.ts';
import type { OpenJob } from '../samples/method.ts';
import type { JobSettings } from '../schemas/job-settings.ts';
import type { BoxReply } from '../schemas/play.ts';
import { BoxSearch, type BoxSearchState, beginBoxSearch } from '../search/boxes/box-search.ts';
import { type Coverage, chosenPointsFor, randomPointsFor } from '../search/boxes/deviations.ts';
import { GivenPlay } from '../search/boxes/given-play.ts';
import { Points } from '../search/boxes/points.ts';
import { supportOf } from '../search/boxes/support.ts';
import { divide } from '../stats/ledger.ts';
import type { LikelyInterval } from '../stats/likely.ts';
import type { Search } from './certified.ts';

/** Joins the search of intervals and boxes (search/boxes) to a job: what its certificate covers, and what its answer says. */

const UNTESTED = { usual: 0.05, most: 0.5 };

/** A budget affords one tested point for so many queries: a quarter of it certifies, and a point needs about 8 draws. */
const QUERIES_A_POINT = 32;

/** The goal `regret` looks for best replies with the queries of so many full draws, or with this share of a budget. */
const LOOK = { draws: 16, ofBudget: 0.3 };

/** About the chance that a certificate's random points may miss. */
const missedOf = ({ delta }: JobSettings): number => divide('boxAttempt', delta).randomPoints;

/**
 * What the job's certificates cover. It rests on the settings alone, so it is known before any sample. A small budget
 * raises the share, unless the user has given both it and ε: such a job must not succeed with less.
 */
export function coverageOf({ players }: GameShape, settings: JobSettings): Coverage {
  const { goal, epsilon, maxQueries = Infinity } = settings;
  const missed = missedOf(settings);
  const { untested: given } = goal as { untested?: number };
  const asked = given ?? UNTESTED.usual;
  const boxed = players.filter(hasBox);
  const affordable = maxQueries / QUERIES_A_POINT / boxed.length;
  const wanted = Math.max(...boxed.map((player) => chosenPointsFor(sidesOf(player).length)));
  const mostChosen = Math.ceil(Math.min(wanted, Math.max(affordable / 2, affordable - randomPointsFor(asked, missed))));
  const reachable = Math.ceil((100 * randomPointsFor(1, missed)) / Math.max(1, affordable - mostChosen)) / 100;
  const isFirm = given !== undefined && epsilon !== undefined;
  const isKept = isFirm || randomPointsFor(asked, missed) <= affordable - mostChosen;
  return { untested: isKept ? asked : Math.max(asked, Math.min(UNTESTED.most, reachable)), mostChosen };
}

/** About the queries of a draw that tries every deviation of a certificate. */
export function boxDrawCost(game: GameShape, settings: JobSettings): number {
  const { untested, mostChosen } = coverageOf(game, settings);
  const ofBox = mostChosen + Math.ceil(randomPointsFor(untested, missedOf(settings)));
  return game.players.reduce((sum, player) => sum + (hasBox(player) ? ofBox : player.strategies.length - 1), 1);
}

export function boxSearchOf({ game, settings, samples }: OpenJob): Search {
  const points = new Points(game.players, (player, name) => samples.addStrategy(player, name));
  const coverage = coverageOf(game, settings);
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
