import { playMix } from '../analysis/support.ts';
import type { Finding } from '../certify/finding.ts';
import type { Play } from '../certify/proposer.ts';
import type { NamedDistribution } from '../game/distribution.ts';
import { type Player, rangeWidth, seatOwners } from '../game/game.ts';
import { type NamedMix, nameWeights, toMix } from '../game/mix.ts';
import { playOf } from '../game/play.ts';
import { ProfileSpace } from '../game/space.ts';
import { supportOf } from '../learning/nash-first.ts';
import { wantsMix } from '../learning/plan.ts';
import type { Judged } from '../learning/table-play.ts';
import type { OpenJob } from '../samples/method.ts';
import type { JobSettings } from '../schemas/job-settings.ts';
import { boxAnswer } from './boxes.ts';

/** The answer of the algorithms that find a play and bound its regret. */

/** The part of a job's state that has its finding. Judging a mix has its own, and so leaves an earlier search intact. */
export function certifiedPart({ goal }: JobSettings): string {
  return goal.type === 'regret' ? 'judged' : 'certified';
}

/** The finding is in the loop, or else stands by itself. */
interface HasFinding {
  loop?: { finding?: Finding };
  finding?: Judged & Partial<Finding>;
}

const NOTHING = 'The job has no play to offer yet.';
const UNCERTIFIED = 'Nothing is guaranteed of this play: no certificate has bounded its regret yet.';

/** How often each player's seats play each strategy. */
export function marginalsOf(players: readonly Player[], play: Play): NamedMix {
  if ('mix' in play) return players.map((player, p) => nameWeights(player, play.mix[p]));
  const owners = seatOwners(players);
  const weights = players.map(({ strategies }) => strategies.map(() => 0));
  for (const { seats, probability } of play.lottery)
    for (const [seat, p] of owners.entries()) weights[p][seats[seat]] += probability / players[p].count;
  return players.map((player, p) => nameWeights(player, weights[p]));
}

/** The likeliest profile comes first. */
function distributionOf(players: readonly Player[], play: Play): NamedDistribution {
  let listed: NamedDistribution;
  if ('mix' in play) {
    const space = new ProfileSpace(supportOf(players, play.mix));
    const { profiles, probabilities } = playMix(
      space,
      toMix(play.mix.map((own) => own.filter((weight) => weight > 0))),
    );
    listed = Array.from(profiles, (profile, k) => ({ profile: space.names(profile), probability: probabilities[k] }));
  } else {
    const owners = seatOwners(players);
    const names = (seats: number[]): string[] => seats.map((s, seat) => players[owners[seat]].strategies[s]);
    listed = play.lottery.map(({ seats, probability }) => ({ profile: names(seats), probability }));
  }
  return listed.sort((a, b) => b.probability - a.probability);
}

function roughly(value: number, roundingMode: 'ceil' | 'halfExpand' = 'halfExpand'): string {
  return value.toLocaleString('en-US', { maximumSignificantDigits: 2, roundingMode });
}

function closingNote({ regret, closing, untested }: Partial<Finding>): string | undefined {
  if (!regret || !closing) return undefined;
  return (
    `The guaranteed bound on the regret, ${roughly(regret.upper, 'ceil')}, is set by the range and not by the noise: ` +
    `it allows for rare runs that have not been seen. The regret is likely at most ${roughly(regret.likely[1], 'ceil')}, ` +
    `which is asymptotic and no guarantee. About ${roughly(closing.queries)} more queries would prove ${roughly(closing.bound, 'ceil')}.` +
    (untested ? ` That holds if the goal keeps untested = ${untested}.` : '')
  );
}

/** The job's finding, as a mix or as a distribution, whichever its goal asks for. */
export function certifiedAnswer({ game, settings, state, table }: OpenJob): object {
  const { loop, finding: own } = state.own<HasFinding>(certifiedPart(settings), {});
  const finding = loop ? loop.finding : own;
  if (!finding) return { note: NOTHING };
  const { players } = game;
  const { play, regret, utilities, metrics } = finding;
  const mix = wantsMix(settings) && marginalsOf(players, play);
  const found = mix ? { mix, play: playOf(players, mix) } : { distribution: distributionOf(players, play) };
  const saysNothing = !table && !(regret.upper - regret.lower < rangeWidth(game));
  const hasMetEpsilon = regret.upper - regret.lower <= (settings.epsilon ?? 0);
  const note = saysNothing ? UNCERTIFIED : hasMetEpsilon ? undefined : closingNote(finding);
  return { ...found, regret, utilities, metrics, ...boxAnswer(players, finding), note };
}
