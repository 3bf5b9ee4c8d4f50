import type { BlockSource, Blocks } from '../../contracts/blocks.ts';
import { type Player, seatCount } from '../../game/game.ts';
import { addSummary, FIELDS } from '../../stats/summary.ts';
import { seatingCounter } from './seatings.ts';
import { keyLength, Tally, type TallyKey, unseated } from './tally.ts';

/** The characters, of 16 bits each, that follow a row's key to mark its group, such as one opening or one prompt. */
export const MARK_LENGTH = 4;

/** The samples of an observed game, as its table counts them. */
export interface Counted {
  tally: Tally;
  /** The profiles, by their unseated keys, that share a group with another. Their errors are not independent. */
  linked: Set<TallyKey>;
  /** Whether some group holds several seatings of a profile but not all, so that the seat may not cancel in its mean. */
  hasPartialGroups: boolean;
}

/** All the rows of an observed game. Groups are kept apart, since a later file may add rows to one. */
export class LogRows {
  /** The rows that are a sample each. */
  single: Tally;
  /** The rows of groups. Each key ends in its group's mark. */
  readonly grouped: Tally;

  constructor(single = new Tally(), grouped = new Tally()) {
    this.single = single;
    this.grouped = grouped;
  }

  static load(blocks: BlockSource, players: readonly Player[]): LogRows {
    const length = keyLength(seatCount(players));
    return new LogRows(Tally.load(blocks, length), Tally.load(blocks, length + MARK_LENGTH, 'groups'));
  }

  save(): Blocks {
    return new Map([...this.single.save(), ...this.grouped.save('groups')]);
  }

  matches(): number {
    return this.single.total() + this.grouped.total();
  }

  add(other: LogRows): void {
    this.single.addAll(other.single);
    this.grouped.addAll(other.grouped);
  }

  /** A group's rows of one profile are one sample: the average of their seatings' means. */
  counted(players: readonly Player[]): Counted {
    const linked = new Set<TallyKey>();
    if (this.grouped.total() === 0) return { tally: this.single, linked, hasPartialGroups: false };
    const seatingsBySample = new Map<string, TallyKey[]>();
    const firstProfiles = new Map<string, TallyKey>();
    for (const key of this.grouped.keys()) {
      const [profile, mark] = [unseated(key, players), key.slice(-MARK_LENGTH)];
      seatingsBySample.set(profile + mark, [...(seatingsBySample.get(profile + mark) ?? []), key]);
      const first = firstProfiles.get(mark);
      if (first === undefined) firstProfiles.set(mark, profile);
      else if (first !== profile) linked.add(first).add(profile);
    }
    const tally = new Tally();
    tally.addAll(this.single);
    for (const [sample, seatings] of seatingsBySample) {
      const columns = this.grouped.columns(seatings[0]);
      const summaries = new Float64Array(columns * FIELDS);
      for (let column = 0; column < columns; column++) {
        const mean = seatings.reduce((sum, key) => sum + this.grouped.summary(key, column).mean, 0) / seatings.length;
        addSummary(summaries, column * FIELDS, 0, 1, mean, 0, mean, mean);
      }
      tally.add((seatings.length === 1 ? seatings[0] : sample).slice(0, -MARK_LENGTH), 1, columns, summaries);
    }
    const countSeatings = seatingCounter(players);
    const hasPartialGroups = [...seatingsBySample.values()].some(
      (seatings) => seatings.length > 1 && seatings.length < countSeatings(seatings[0]),
    );
    return { tally, linked, hasPartialGroups };
  }
}
