import { type Player, seatOwners } from '../game/game.ts';
import { sortedSeats } from '../game/seats.ts';
import type { Draw } from '../samples/draws.ts';
import type { Samples } from '../samples/method.ts';
import type { Fixture } from './fixtures.ts';

/** Says that `count` draws from the sample number `sample` on belong to the rounds from `round` on. */
export type Label = [sample: number, round: number, count: number];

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

  /** For each fixture: what a strategy of the ranked player earned in it, or undefined if it has not been played. */
  find(round: number, fixtures: Fixture[]): (((strategy: number) => number) | undefined)[] {
    const keyOf = (profile: ArrayLike<number>): string => sortedSeats(this.players, profile).join();
    const played = new Map<string, (strategy: number) => number>();
    for (const draw of this.draws.get(round) ?? []) {
      for (let k = 0; k < draw.size; k++) {
        const profile = draw.profile(k);
        played.set(keyOf(profile), (strategy) => draw.utility(k, profile.indexOf(strategy, this.ownSeat)));
      }
    }
    return fixtures.map(({ profile }) => (played.size > 0 ? played.get(keyOf(profile)) : undefined));
  }

  order(round: number, fixtures: Fixture[]): void {
    const sample = this.samples.nextSample + this.samples.order(fixtures.map(({ profile }) => profile));
    const last = this.labels.length > this.labelsRead ? this.labels.at(-1) : undefined;
    if (last && last[1] + last[2] === round) last[2]++;
    else this.labels.push([sample, round, 1]);
  }
}
