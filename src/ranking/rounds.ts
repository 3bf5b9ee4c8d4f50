import { type Player, seatOwners } from '../game/game.ts';
import { sortedSeats } from '../game/seats.ts';
import type { Draw } from '../samples/draws.ts';
import type { Samples } from '../samples/method.ts';
import type { Fixture } from './fixtures.ts';

/** Says that `count` draws from the sample number `sample` on belong to the rounds from `round` on. */
export type Label = [sample: number, round: number, count: number];

/** What a strategy of the ranked player earned in one run. */
type Run = (strategy: number) => number;

/** Finds the runs of a ranking's rounds among the job's draws, and orders those that are not there. */
export class Rounds {
  private readonly samples: Samples;
  private readonly players: readonly Player[];
  /** The first seat of the ranked player. */
  private readonly ownSeat: number;
  private readonly labels: Label[];
  /** A round has one draw, and a further one for each time that new agents changed some of its tables. */
  private readonly draws = new Map<number, Draw[]>();
  private labelsRead = 0;

  /** It adds to `labels`, which the job saves. */
  constructor(samples: Samples, players: readonly Player[], player: number, labels: Label[]) {
    this.samples = samples;
    this.players = players;
    this.ownSeat = seatOwners(players).indexOf(player);
    this.labels = labels;
  }

  /** Takes in the draws that have come. */
  read(): void {
    for (const [sample, first, count] of this.labels.slice(this.labelsRead)) {
      for (const draw of this.samples.since(sample)) {
        if (draw.sample >= sample + count) break;
        const round = first + draw.sample - sample;
        this.draws.set(round, [...(this.draws.get(round) ?? []), draw]);
      }
    }
    this.labelsRead = this.labels.length;
  }

  /** The runs that each fixture of a round has had, in order. */
  find(round: number, fixtures: Fixture[]): Run[][] {
    const keyOf = (profile: ArrayLike<number>): string => sortedSeats(this.players, profile).join();
    const played = new Map<string, Run[]>();
    for (const draw of this.draws.get(round) ?? []) {
      for (let k = 0; k < draw.size; k++) {
        const profile = draw.profile(k);
        const run: Run = (strategy) => draw.utility(k, profile.indexOf(strategy, this.ownSeat));
        const key = keyOf(profile);
        played.set(key, [...(played.get(key) ?? []), run]);
      }
    }
    return fixtures.map(({ profile }) => (played.size > 0 && played.get(keyOf(profile))) || []);
  }

  order(round: number, profiles: number[][]): void {
    const sample = this.samples.nextSample + this.samples.order(profiles);
    const last = this.labels.length > this.labelsRead ? this.labels.at(-1) : undefined;
    if (last && last[1] + last[2] === round) last[2]++;
    else this.labels.push([sample, round, 1]);
  }
}
