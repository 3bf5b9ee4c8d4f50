import type { Request } from '../contracts/batch.ts';
import type { BlockSource, Blocks } from '../contracts/blocks.ts';
import { jsonBlock, readJsonBlock } from '../contracts/blocks.ts';
import { type GameShape, seatOwners } from '../game/game.ts';
import { type Draw, DrawRound, type RoundLayout } from './draws.ts';

const BLOCK = 'draws';

/** Once the log holds this many values, each round takes the place of the one before, unless that is to be kept. */
export const MOST_VALUES = 2 ** 22;

interface Header {
  rounds: number;
  /** The values in all rounds but the latest. */
  values: number;
  /** How many of the latest round's draws are closed. */
  closed: number;
  keepsLatest?: boolean;
  /** The rounds before the first that was dropped, if one was. */
  unbroken?: number;
  /** The draws that have been ordered, in this job and those before it. */
  draws: number;
}

/**
 * The draws of a job and of those that it continues, round by round. A draw counts once it is closed, and draws close
 * in order, with no gap: a query may be missing because of its value, as when it is slow or breaks the range. So a
 * round that a job left open is completed before any other is ordered.
 */
export class DrawLog {
  private readonly game: GameShape;
  private readonly saved: BlockSource;
  private readonly header: Header;
  /** Each is read when it is first needed. */
  private readonly rounds: (DrawRound | undefined)[] = [];
  /** The rounds that may have changed since the last save, beside the latest. */
  private readonly unsaved = new Set<number>();

  constructor(game: GameShape, saved: BlockSource) {
    this.game = game;
    this.saved = saved;
    this.header = readJsonBlock(saved, BLOCK) ?? { rounds: 0, values: 0, closed: 0, draws: 0 };
  }

  private round(k: number): DrawRound {
    this.rounds[k] ??= DrawRound.read(`${BLOCK}/${k}`, this.game, this.saved);
    return this.rounds[k];
  }

  get draws(): number {
    return this.header.draws;
  }

  /** The latest round, unless all its draws are closed. */
  get open(): DrawRound | undefined {
    const { rounds, closed } = this.header;
    const latest = rounds > 0 ? this.round(rounds - 1) : undefined;
    return latest && closed < latest.draws ? latest : undefined;
  }

  openRound(first: number, layout: RoundLayout, isKept: boolean): DrawRound {
    const { header } = this;
    if (this.open) throw new Error('A round of draws is still open.');
    if (header.rounds > 0) this.unsaved.add(header.rounds - 1);
    if (header.values < MOST_VALUES || header.keepsLatest) {
      if (header.rounds > 0) header.values += this.round(header.rounds - 1).values.data.length;
      header.rounds++;
    } else header.unbroken ??= header.rounds - 1;
    const k = header.rounds - 1;
    const round = new DrawRound(`${BLOCK}/${k}`, this.game, first, layout);
    Object.assign(header, { closed: 0, keepsLatest: isKept, draws: header.draws + round.draws });
    this.rounds[k] = round;
    return round;
  }

  /** The queries that the open round lacks. A request's key is its query's number. */
  *missing(): Generator<Request> {
    const round = this.open;
    for (let draw = this.header.closed; round && draw < round.draws; draw++) {
      for (let query = round.firstQuery(draw), end = round.firstQuery(draw + 1); query < end; query++) {
        if (round.lacks(query)) yield { key: query, from: round.first + draw, count: 1 };
      }
    }
  }

  /** Closes the draws of the open round up to the first that is incomplete, and returns them. */
  close(): Draw[] {
    const { open: round, header } = this;
    if (!round) return [];
    const from = header.closed;
    header.closed = round.complete();
    return [...round.drawsBetween(from, header.closed)];
  }

  /** The closed draws from this sample number on. */
  *since(sample: number): Generator<Draw> {
    const { rounds } = this.header;
    let k = Math.max(0, rounds - 1);
    while (k > 0 && this.round(k).first > sample) k--;
    for (; k < rounds; k++) yield* this.closedIn(k, sample);
  }

  /** The closed draws before the first round that the limit has dropped. It reads their blocks at once. */
  unbroken(): Iterable<Draw>[] {
    const { rounds, unbroken = rounds } = this.header;
    return Array.from({ length: unbroken }, (_, k) => this.closedIn(k, 0));
  }

  private closedIn(k: number, firstSample: number): Iterable<Draw> {
    const round = this.round(k);
    return round.drawsBetween(
      firstSample - round.first,
      k === this.header.rounds - 1 ? this.header.closed : round.draws,
    );
  }

  /** Gives each player's strategies new numbers, as after an extension: `numbers[player][old]`. */
  renumber(numbers: number[][]): void {
    const bySeat = Array.from(seatOwners(this.game.players), (player) => numbers[player]);
    for (let k = 0; k < this.header.rounds; k++) {
      this.round(k).renumber(bySeat);
      this.unsaved.add(k);
    }
  }

  /** Adds the blocks that changed since the last call. */
  save(blocks: Blocks): void {
    const { rounds } = this.header;
    if (rounds === 0) return;
    blocks.set(BLOCK, jsonBlock(this.header));
    for (const k of this.unsaved.add(rounds - 1)) this.rounds[k]?.save(blocks);
    this.unsaved.clear();
  }
}
