import { type Candidate, pickFocalSeats } from '../certify/candidate.ts';
import type { NamedDistribution } from '../game/distribution.ts';
import { type Player, seatCount, seatOwners } from '../game/game.ts';
import { bytesOf } from '../sampler/blocks.ts';
import type { Blocks } from '../sampler/sampler.ts';

const NAME = 'log';
const PAGE = 16_384;

/** The profiles played, one per draw, in pages that are saved as they fill. */
export class PlayLog {
  private readonly players: readonly Player[];
  private readonly seats: number;
  private readonly pages: Uint16Array[] = [];
  private length: number;
  private savedLength: number;

  /** Reads the first `draws` profiles of `saved`. */
  constructor(players: readonly Player[], draws: number, saved: Blocks) {
    this.players = players;
    this.seats = seatCount(players);
    this.length = draws * this.seats;
    this.savedLength = this.length;
    for (let page = 0; page * PAGE < this.length; page++) {
      this.pages.push(new Uint16Array(PAGE));
      bytesOf(this.pages[page]).set(saved.get(`${NAME}/${page}`) as Uint8Array);
    }
  }

  add(profile: Int32Array): void {
    for (const strategy of profile) {
      if (this.length % PAGE === 0) this.pages.push(new Uint16Array(PAGE));
      this.pages[this.pages.length - 1][this.length++ % PAGE] = strategy;
    }
  }

  private read(draw: number, out: Int32Array, at: number): void {
    for (let seat = 0, k = draw * this.seats; seat < this.seats; seat++, k++) {
      out[at + seat] = this.pages[Math.floor(k / PAGE)][k % PAGE];
    }
  }

  /** The draws `from` to `to - 1`, each as likely as the others. */
  candidate(from: number, to: number): Candidate {
    return {
      draw: (random, out, at) => {
        this.read(from + Math.floor(random() * (to - from)), out, at);
        pickFocalSeats(this.players, random, out, at);
      },
    };
  }

  /** The same as the API writes it, the likeliest profile first. */
  distribution(from: number, to: number): NamedDistribution {
    const owners = seatOwners(this.players);
    const seats = new Int32Array(this.seats);
    const found = new Map<string, { profile: string[]; times: number }>();
    for (let draw = from; draw < to; draw++) {
      this.read(draw, seats, 0);
      const key = seats.join();
      const entry = found.get(key) ?? {
        profile: Array.from(seats, (strategy, seat) => this.players[owners[seat]].strategies[strategy]),
        times: 0,
      };
      entry.times++;
      found.set(key, entry);
    }
    return [...found.values()]
      .sort((a, b) => b.times - a.times)
      .map(({ profile, times }) => ({ profile, probability: times / (to - from) }));
  }

  save(blocks: Blocks): void {
    if (this.savedLength === this.length) return;
    for (let page = Math.floor(this.savedLength / PAGE); page < this.pages.length; page++) {
      blocks.set(`${NAME}/${page}`, bytesOf(this.pages[page].subarray(0, this.length - page * PAGE)));
    }
    this.savedLength = this.length;
  }
}
