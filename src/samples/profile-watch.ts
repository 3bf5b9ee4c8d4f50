import type { BlockSource, Blocks } from '../contracts/blocks.ts';
import { jsonBlock, readJsonBlock } from '../contracts/blocks.ts';
import { type GameShape, seatOwners } from '../game/game.ts';
import { hashNumbers } from '../game/hash.ts';
import { firstSeats } from '../game/seats.ts';
import { FALSE_ALARM, type Marks, watchForChange } from '../stats/change.ts';
import { divide, evenShare, nthShare } from '../stats/ledger.ts';
import { roundingTolerance } from '../stats/rounding.ts';
import { NO_SAMPLES, type Summary, withSample } from '../stats/summary.ts';
import type { Draw } from './draws.ts';

/**
 * Watches the profiles that draws return to for a change in the simulator. A profile's runs on fresh seeds are
 * independent and alike, whatever chose them. The k-th profile to be watched has the k-th share of the risk, which is
 * proof. Which profiles and seats are watched is tuning.
 */

const BLOCK = 'draws/watch';
const MOST_PROFILES = 64;
const MOST_PLAYERS = 4;

/** Of one round, about this many seats are read. */
const MOST_SEATS_READ = 2 ** 16;

interface WatchedProfile {
  names: string[];
  risk: number;
  /** For the first seat of each player. */
  seats: { all: Summary; marks: Marks }[];
}

interface Saved {
  opened: number;
  /** By the hash of their seats, the least recently run first. */
  profiles: [number, WatchedProfile][];
}

/** The runs of each profile, as its draws with its place in each. */
function groupByProfile(draws: Draw[]): Map<number, [Draw, number][]> {
  const groups = new Map<number, [Draw, number][]>();
  let seatsRead = 0;
  for (const draw of draws) {
    for (let k = 0; k < draw.size && seatsRead < MOST_SEATS_READ; k++) {
      const profile = draw.profile(k);
      const hash = hashNumbers(profile);
      const runs = groups.get(hash) ?? [];
      if (runs.at(-1)?.[0] !== draw) runs.push([draw, k]);
      groups.set(hash, runs);
      seatsRead += profile.length;
    }
  }
  return groups;
}

export class ProfileWatch {
  private readonly game: GameShape;
  private readonly seats: number[];
  private readonly profiles: Map<number, WatchedProfile>;
  private opened: number;

  constructor(game: GameShape, saved: BlockSource) {
    const { opened = 0, profiles = [] } = readJsonBlock<Saved>(saved, BLOCK) ?? {};
    this.game = game;
    this.seats = firstSeats(game.players).slice(0, MOST_PLAYERS);
    this.profiles = new Map(profiles);
    this.opened = opened;
  }

  /** For when the strategies have new numbers. */
  forgetAll(): void {
    this.profiles.clear();
  }

  /** Takes in a round's draws. Returns the change that it found, as a sentence. */
  add(draws: Draw[]): string | undefined {
    let change: string | undefined;
    // The most run go last, since those at the front make room.
    const groups = [...groupByProfile(draws)].sort(([, a], [, b]) => a.length - b.length);
    for (const [rank, [hash, runs]] of groups.entries()) {
      const isWorthOpening = runs.length > 1 && rank >= groups.length - MOST_PROFILES;
      const watched = this.profiles.get(hash) ?? (isWorthOpening ? this.open(...runs[0]) : undefined);
      if (!watched) continue;
      this.profiles.delete(hash);
      this.profiles.set(hash, watched);
      change = this.follow(watched, runs) ?? change;
    }
    for (const hash of this.profiles.keys()) if (this.profiles.size > MOST_PROFILES) this.profiles.delete(hash);
    return change;
  }

  private open(draw: Draw, k: number): WatchedProfile {
    const risk = nthShare(divide('falseAlarm', FALSE_ALARM).profiles, ++this.opened);
    return {
      names: Array.from(
        seatOwners(this.game.players),
        (p, seat) => this.game.players[p].strategies[draw.strategy(k, seat)],
      ),
      risk: evenShare(risk, this.seats.length),
      seats: this.seats.map(() => ({ all: NO_SAMPLES, marks: [] })),
    };
  }

  private follow({ names, risk, seats }: WatchedProfile, runs: [Draw, number][]): string | undefined {
    const changes = seats.map((watched, player) => {
      for (const [draw, k] of runs) watched.all = withSample(watched.all, draw.utility(k, this.seats[player]));
      const subject = (): string =>
        `the utility of ${JSON.stringify(this.game.players[player].name)} at profile ${JSON.stringify(names)}`;
      return watchForChange(watched.all, watched.marks, risk, subject, () => this.rounding());
    });
    return changes.find(Boolean);
  }

  /** The step in a utility that rounding can explain. */
  private rounding(): number {
    const sizes = [...this.profiles.values()].flatMap(({ seats }) =>
      seats.map(({ all }) => Math.max(all.max, -all.min)),
    );
    return roundingTolerance(Math.max(0, ...sizes), this.game.range);
  }

  save(blocks: Blocks): void {
    if (this.opened > 0) blocks.set(BLOCK, jsonBlock({ opened: this.opened, profiles: [...this.profiles] }));
  }
}
