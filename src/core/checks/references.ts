import { type GameShape, outputCount } from '../../game/game.ts';
import { randomSource } from '../../game/hash.ts';
import { profileKey, type SeenQuery } from './query.ts';

/** The most profiles that have references, and the most queries in a first look for an edit. */
const MOST_PROFILES = 64;

/** The most references of one profile and of all, and the most values in them where that leaves one for each profile. */
const MOST_OF_PROFILE = 128;
const MOST = 512;
const MOST_VALUES = 2 ** 15;

/**
 * Some of a job's queries with their answers, to be asked again when it goes on. They are spread evenly over the
 * profiles. Of more profiles than there is room for, those that are sampled most are likeliest to have some.
 */
export class References {
  private readonly game: GameShape;
  private readonly room: number;
  private readonly byProfile = new Map<string, SeenQuery[]>();
  private readonly random = randomSource(0);
  private offered = 0;

  constructor(game: GameShape, saved: SeenQuery[]) {
    this.game = game;
    this.room = Math.max(MOST_PROFILES, Math.min(MOST, MOST_VALUES / outputCount(game)));
    for (const query of saved) this.offer(query);
  }

  all(): SeenQuery[] {
    return [...this.byProfile.values()].flat();
  }

  /** The first of each profile, then the second of each, and so on, until there are enough for a first look. */
  spread(): SeenQuery[] {
    const ranked = [...this.byProfile.values()].flatMap((own) => own.map((query, rank) => ({ query, rank })));
    return ranked
      .sort((a, b) => a.rank - b.rank)
      .slice(0, MOST_PROFILES)
      .map(({ query }) => query);
  }

  /** Those of the profile with this `profileKey`. */
  of(key: string): SeenQuery[] {
    return this.byProfile.get(key) ?? [];
  }

  /** Whether a query of this profile is sure of a place. */
  lacks(seats: number[]): boolean {
    const own = this.byProfile.get(profileKey(this.game, seats));
    return own ? own.length < this.quota : this.byProfile.size < MOST_PROFILES;
  }

  /** Returns whether the query became a reference. */
  offer(query: SeenQuery): boolean {
    const key = profileKey(this.game, query.seats);
    const own = this.byProfile.get(key);
    this.offered++;
    if (!own) return this.addProfile(key, query);
    if (own.length >= this.quota) return false;
    own.push(query);
    return true;
  }

  private get quota(): number {
    return Math.min(MOST_OF_PROFILE, Math.floor(this.room / this.byProfile.size));
  }

  private addProfile(key: string, query: SeenQuery): boolean {
    const { byProfile } = this;
    if (byProfile.size === MOST_PROFILES) {
      // Reservoir sampling: each query so far has about the same chance to have given its profile a place.
      const place = Math.floor(this.random() * this.offered);
      if (place >= MOST_PROFILES) return false;
      byProfile.delete([...byProfile.keys()][place]);
    }
    byProfile.set(key, [query]);
    for (const own of byProfile.values()) own.splice(this.quota);
    return true;
  }
}
