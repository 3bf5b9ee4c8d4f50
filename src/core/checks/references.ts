import type { GameShape } from '../../game/game.ts';
import { randomSource } from '../../game/hash.ts';
import { profileKey, type SeenQuery } from './query.ts';

/** The most profiles that have a reference. */
const MOST_PROFILES = 64;

/** Profiles get several each up to this many in all, since a change of a win rate shows at only some seeds. */
const FILL = 56;

/**
 * A few of a job's queries with their answers, to be asked again when it goes on. They are spread evenly over the
 * profiles. Of more profiles than there is room for, those that are sampled most are likeliest to have one.
 */
export class References {
  private readonly game: GameShape;
  private readonly byProfile = new Map<string, SeenQuery[]>();
  private readonly random = randomSource(0);
  private size = 0;
  private offered = 0;

  constructor(game: GameShape, saved: SeenQuery[]) {
    this.game = game;
    for (const query of saved) this.add(profileKey(game, query.seats), query);
    this.offered = this.size;
  }

  all(): SeenQuery[] {
    return [...this.byProfile.values()].flat();
  }

  /** Those of the profile with this `profileKey`. */
  of(key: string): SeenQuery[] {
    return this.byProfile.get(key) ?? [];
  }

  /** Whether a query of this profile would be its first reference, and is sure of a place. */
  lacks(seats: number[]): boolean {
    return this.byProfile.size < MOST_PROFILES && !this.byProfile.has(profileKey(this.game, seats));
  }

  /** Returns whether the query became a reference. */
  offer(query: SeenQuery): boolean {
    const key = profileKey(this.game, query.seats);
    const own = this.byProfile.get(key)?.length ?? 0;
    this.offered++;
    const hasRoom = this.size < FILL || (own === 0 && this.size === this.byProfile.size && this.size < MOST_PROFILES);
    if (!hasRoom && !this.makeRoom(own)) return false;
    this.add(key, query);
    return true;
  }

  /** Drops a reference in favour of a profile that has `own` of them, if that spreads them better. */
  private makeRoom(own: number): boolean {
    if (this.size === this.byProfile.size) {
      // Reservoir sampling: each query so far has about the same chance to be a reference.
      const place = Math.floor(this.random() * this.offered);
      if (own > 0 || place >= this.size) return false;
      this.byProfile.delete([...this.byProfile.keys()][place]);
    } else {
      const fullest = [...this.byProfile.values()].reduce((a, b) => (b.length > a.length ? b : a));
      if (fullest.length < own + 2) return false;
      fullest.pop();
    }
    this.size--;
    return true;
  }

  private add(key: string, query: SeenQuery): void {
    this.byProfile.set(key, [...(this.byProfile.get(key) ?? []), query]);
    this.size++;
  }
}
