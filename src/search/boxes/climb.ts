import type { Draw, Drawn } from '../../certify/proposer.ts';
import type { Points, Shares } from './points.ts';
import { fitWidth, narrowIfOvershooting, noteLosses, reachOf, type Side, settledAt, sideAt, step } from './side.ts';

/**
 * Points that climb their own payoffs at the same time, each side as `side.ts` says. Slopes come from two kinds of draw.
 *
 * - Alone: the present profile, and the same with one seat moved up and down one side. If the seed fixes the luck, this
 *   has little noise. It also shows the bend that sets the width.
 * - Together: every seat moves along every side at random, and then the opposite way. Two runs give a sample of every
 *   slope from every seat, but each has the others' moves as noise.
 *
 * Most queries go to the kind that has been measuring slopes more cheaply.
 */

/** A running mean of squared slopes, as a sum and a count that both fade. */
type Noise = [sum: number, count: number];

interface Climber {
  player: number;
  /** The seats that hold its point. */
  seats: number[];
  sides: (Side & { alone: Noise; together: Noise })[];
}

export interface ClimbState {
  climbers: Climber[];
  /** The probes that have been made alone. They go round the sides, and then round the seats. */
  turn: number;
  queries: number;
}

export interface Start {
  player: number;
  seats: number[];
  at: Shares;
  width: number;
}

/** A round has at least this many queries, and otherwise this share of those so far. */
const LEAST_ROUND = 12;
const ROUND_SHARE = 1 / 100;

/** The share of a round that is drawn together: while that is the cheaper kind, and while it is only being watched. */
const TOGETHER = { cheaper: 0.7, watched: 0.12 };

/** Seats that move together blur each other's payoffs, so they go only this share of the way. */
const TOGETHER_REACH = 0.75;

/** The most pairs of probes that share the seed and the profile of one draw. */
const MOST_PAIRS = 8;

const NOISE_FADE = 0.97;

export function beginClimb(starts: Start[]): ClimbState {
  const climbers = starts.map(({ player, seats, at, width }) => ({
    player,
    seats,
    sides: at.map((share) => ({ ...sideAt(share, width), alone: [0, 0] as Noise, together: [0, 0] as Noise })),
  }));
  return { climbers, turn: 0, queries: 0 };
}

export class Climb {
  private readonly points: Points;
  private readonly state: ClimbState;
  /** Every side of every climber. */
  private readonly probes: { climber: Climber; side: number }[];

  constructor(points: Points, state: ClimbState) {
    this.points = points;
    this.state = state;
    this.probes = state.climbers.flatMap((climber) => climber.sides.map((_, side) => ({ climber, side })));
  }

  /** The queries that its next round should have. */
  get roundSize(): number {
    return Math.ceil(Math.max(LEAST_ROUND, 3 * this.probes.length, ROUND_SHARE * this.state.queries));
  }

  /** Each climber's strategy for the next round. */
  present(): number[] {
    return this.state.climbers.map((climber) => this.moved(climber, () => 0));
  }

  /** Each climber's best guess at its top. */
  settled(): number[] {
    return this.state.climbers.map(({ player, sides }) => {
      const grain = Math.min(...sides.map(({ width }) => width)) / 100;
      return this.points.strategyAt(player, settledAt(sides), grain);
    });
  }

  /** A round of at most `queries`. `backdrop` draws a profile, for the seats that do not climb. */
  plan(queries: number, backdrop: () => number[], random: () => number): Draw[] {
    const { climbers } = this.state;
    const present = this.present();
    const profile = (): number[] => {
      const seats = backdrop();
      climbers.forEach((climber, c) => {
        for (const seat of climber.seats) seats[seat] = present[c];
      });
      return seats;
    };
    const hasOneSlope = this.probes.length === 1 && climbers[0].seats.length === 1;
    const share = hasOneSlope ? 0 : TOGETHER[this.isTogetherCheaper() ? 'cheaper' : 'watched'];
    const together = Math.min(Math.floor((queries * share) / 2 + random()), Math.floor(queries / 2));
    const draws = this.drawTogether(together, profile, random);
    for (let left = queries - 2 * together; left >= 3; ) {
      const pairs = Math.min(MOST_PAIRS, this.probes.length, Math.floor((left - 1) / 2));
      draws.push(this.drawAlone(pairs, profile()));
      left -= 1 + 2 * pairs;
    }
    return draws;
  }

  /** The strategy that lies so many reaches along each side. */
  private moved({ player, sides }: Climber, reaches: (side: number) => number): number {
    return this.points.strategyAt(
      player,
      sides.map((side, s) => side.at + reaches(s) * reachOf(side)),
    );
  }

  private drawAlone(pairs: number, profile: number[]): Draw {
    const { probes, state } = this;
    const draw = [profile];
    for (let pair = 0; pair < pairs; pair++, state.turn++) {
      const { climber, side } = probes[state.turn % probes.length];
      const seat = climber.seats[Math.floor(state.turn / probes.length) % climber.seats.length];
      for (const way of [1, -1])
        draw.push(
          profile.with(
            seat,
            this.moved(climber, (s) => (s === side ? way : 0)),
          ),
        );
    }
    return draw;
  }

  /** Seats pick from a few directions a round, so that a job of many seats adds few strategies. */
  private drawTogether(count: number, profile: () => number[], random: () => number): Draw[] {
    const { climbers } = this.state;
    const directions = climbers.map((climber) =>
      Array.from({ length: Math.min(count * climber.seats.length, 2 * climber.sides.length) }, () => {
        const signs = climber.sides.map(() => (random() < 0.5 ? -TOGETHER_REACH : TOGETHER_REACH));
        return [1, -1].map((way) => this.moved(climber, (side) => way * signs[side]));
      }),
    );
    return Array.from({ length: count }, () => {
      const there = profile();
      const back = [...there];
      climbers.forEach(({ seats }, c) => {
        for (const seat of seats) {
          const ends = directions[c][Math.floor(random() * directions[c].length)];
          [there[seat], back[seat]] = random() < 0.5 ? ends : ends.toReversed();
        }
      });
      return [there, back];
    });
  }

  /** Two runs alone measure one side, beside the present profile's run, and two together measure all. Sides vote by the ratio of those costs. */
  private isTogetherCheaper(): boolean {
    const votes = this.probes.map(({ climber, side }) => {
      const { alone, together } = climber.sides[side];
      const ratio = ((this.probes.length + 0.5) * (alone[0] / alone[1])) / (together[0] / together[1]);
      return Math.max(-1, Math.min(1, Math.log(ratio))) || 0;
    });
    return votes.reduce((sum, vote) => sum + vote) > 0;
  }

  learn(draws: Drawn[]): void {
    const countsTogether = this.isTogetherCheaper();
    for (const { profiles } of draws) this.state.queries += profiles.length;
    for (const climber of this.state.climbers) {
      const totals = climber.sides.map(() => ({ sum: 0, samples: 0, slopes: [] as number[] }));
      for (const drawn of draws) {
        const kind = drawn.profiles.length === 2 ? 'together' : 'alone';
        for (let pair = drawn.profiles.length % 2; pair < drawn.profiles.length; pair += 2) {
          for (const { side, sum, samples } of this.readPair(climber, drawn, pair)) {
            const noise = climber.sides[side][kind];
            noise[0] += (sum / samples) ** 2;
            noise[1]++;
            if (kind === 'together' && !countsTogether) continue;
            totals[side].sum += sum;
            totals[side].samples += samples;
            totals[side].slopes.push(sum / samples);
          }
        }
      }
      climber.sides.forEach((side, s) => {
        const { sum, samples, slopes } = totals[s];
        narrowIfOvershooting(side, slopes);
        if (samples > 0) step(side, sum / samples, this.roundSize);
        fitWidth(side);
        for (const kind of ['alone', 'together'] as const) side[kind] = side[kind].map((x) => NOISE_FADE * x) as Noise;
      });
    }
  }

  /** The slopes that the profiles `first` and `first + 1` of a draw show a climber, summed over its seats that moved. */
  private readPair(
    { player, seats, sides }: Climber,
    { profiles, values }: Drawn,
    first: number,
  ): { side: number; sum: number; samples: number }[] {
    const slopes = sides.map((_, side) => ({ side, sum: 0, samples: 0 }));
    for (const seat of seats) {
      if (profiles[first][seat] === profiles[first + 1][seat]) continue;
      const [there, back] = [first, first + 1].map((k) => this.points.sharesOf(player, profiles[k][seat]));
      const [earnedThere, earnedBack] = [values[first][seat], values[first + 1][seat]];
      for (const slope of slopes) {
        const distance = there[slope.side] - back[slope.side];
        if (distance === 0) continue;
        slope.sum += (earnedThere - earnedBack) / distance;
        slope.samples++;
        if (profiles.length > 2)
          noteLosses(sides[slope.side], values[0][seat] - earnedThere, values[0][seat] - earnedBack);
      }
    }
    return slopes.filter(({ samples }) => samples > 0);
  }
}
