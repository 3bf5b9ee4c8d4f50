import { firstAttempts, nextDelta } from '../certify/attempts.ts';
import { hasBox, sidesOf } from '../game/box.ts';
import type { GameShape, Player } from '../game/game.ts';
import type { JobSettings } from '../schemas/job-settings.ts';
import type { Coverage } from '../schemas/play.ts';
import { chosenPointsFor, randomPointsFor, shareLeftBy } from '../search/boxes/deviations.ts';
import { bounds } from '../stats/bounds/index.ts';
import { NORMAL_SAMPLES } from '../stats/differences.ts';
import { divide } from '../stats/ledger.ts';

/** How many points of each box a job's certificates test. It is settled when the job is made, before any sample. */

const UNTESTED = { usual: 0.05, most: 0.5 };

/** The best reply that was found is tested on any budget. */
const LEAST_CHOSEN = 2;

/**
 * A budget affords one tested point for so many queries. A quarter of it certifies, and with fewer than 16 draws a bound
 * says little more than the range. A normal bound says nothing before its least samples, for which half is set aside.
 */
const QUERIES_A_POINT = { finite: 4 * 16, normal: 2 * NORMAL_SAMPLES };

/** The chance that the random points of a job's first full attempt may miss. */
function missedOf({ delta }: JobSettings): number {
  const ofAttempt = nextDelta(firstAttempts(undefined, {}), 'full', divide('search', delta).certificates);
  return divide('boxAttempt', ofAttempt).randomPoints;
}

const askedShare = ({ goal }: JobSettings): number | undefined => (goal as { untested?: number }).untested;

/** The queries of a draw that tries every deviation, with so many points of each box. */
function drawCostWith(players: readonly Player[], points: number): number {
  return players.reduce((sum, player) => sum + (hasBox(player) ? points : player.strategies.length - 1), 1);
}

/** The points of each box that the budget affords. Long lists do not take more than their players' part of it. */
function affordablePoints(players: readonly Player[], { bound, maxQueries = Infinity }: JobSettings): number {
  const all = maxQueries / QUERIES_A_POINT[bounds[bound].asymptotic ? 'normal' : 'finite'];
  return Math.floor(
    Math.max((all - 1) / players.length, (all - drawCostWith(players, 0)) / players.filter(hasBox).length),
  );
}

/**
 * A small budget raises the share, unless the user has given both it and ε: such a job must not succeed with less. A job
 * that continues another covers no less than that `earlier` one, unless it is asked to.
 */
export function coverageOf({ players }: GameShape, settings: JobSettings, earlier?: Coverage): Coverage {
  const given = askedShare(settings);
  const asked = given ?? UNTESTED.usual;
  const missed = missedOf(settings);
  const affordable = affordablePoints(players, settings);
  const wanted = chosenPointsFor(Math.max(...players.map((player) => sidesOf(player).length)));
  const besideRandom = (untested: number): number => affordable - randomPointsFor(untested, missed);
  const leastChosen = Math.max(
    LEAST_CHOSEN,
    Math.min(wanted.pure, Math.ceil(affordable / 2), besideRandom(UNTESTED.most)),
  );
  const mostChosen = Math.min(wanted.mixed, Math.max(leastChosen, besideRandom(asked)));
  const reachable = Math.ceil(100 * shareLeftBy(Math.max(1, affordable - mostChosen), missed)) / 100;
  const isFirm = given !== undefined && Boolean(settings.epsilon);
  const isKept = isFirm || mostChosen <= besideRandom(asked);
  return {
    untested: isKept ? asked : Math.max(asked, Math.min(reachable, earlier?.untested ?? UNTESTED.most)),
    mostChosen: Math.max(mostChosen, earlier?.mostChosen ?? 0),
  };
}

/** About the queries of a draw that tries every deviation of a certificate. */
export function boxDrawCost({ players }: GameShape, settings: JobSettings): number {
  const { untested, mostChosen } = settings.coverage as Coverage;
  return drawCostWith(players, mostChosen + randomPointsFor(untested, missedOf(settings)));
}

export function warnOfRaisedShare(settings: JobSettings): string[] {
  const [asked = 1, untested = 0] = [askedShare(settings), settings.coverage?.untested];
  if (untested <= asked) return [];
  return [
    `The budget is too small for untested = ${asked}, so the bound leaves out a share of ${untested}. ` +
      'Raise the budget, or give a tolerance too, which keeps the share.',
  ];
}
