import { jsonBlock, PagedArray, readJsonBlock } from '../../contracts/blocks.ts';
import { ProfileSpace } from '../../game/space.ts';
import { Tally, tallyKey } from '../../table/observed/tally.ts';
import type { OldJson, Step } from './step.ts';

/** The doubles of one summary. */
const FIELDS = 4;

/**
 * An observed game kept only its table, and now keeps a tally by seating and a record of its uploads, from which each
 * further file makes the table anew. The old samples enter the tally with their seating unknown.
 */
export const observedTally: Step = {
  game({ game, blocks }) {
    if (!game.observed) return;
    const { seatColumns, uneven = [] } = readJsonBlock<OldJson>(blocks, 'table').memory;
    const space = new ProfileSpace(game.players, game.metrics);
    const drawn = new PagedArray('drawn', space.profiles, blocks).data;
    const later = new PagedArray('later', space.cells * FIELDS, blocks).data;
    const incomplete = new Set(uneven);
    const limits = new PagedArray('limits', space.cells * 2, blocks, NaN).data;
    const tally = new Tally();
    const seats = new Int32Array(space.seats);
    for (const [profile, count] of drawn.entries()) {
      if (count === 0) continue;
      space.writeSeats(profile, seats);
      const key = tallyKey(0, false, [...seats]);
      const cells = Array.from({ length: space.columns(profile) }, (_, column) => space.cell(profile, column));
      const summaries = cells.flatMap((cell) => [...later.subarray(cell * FIELDS, (cell + 1) * FIELDS)]);
      tally.add(key, count, cells.length, Float64Array.from(summaries));
      if (!incomplete.has(profile)) continue;
      const unbounded = [...cells.keys()].filter((column) => Number.isNaN(limits[2 * cells[column]]));
      tally.incomplete.set(key, unbounded);
    }
    for (const [key, block] of tally.save()) blocks.set(key, block);
    const seatsOption = seatColumns?.map((items: string[], p: number) => ({ name: game.players[p].name, items }));
    const unprinted = game.observed.observations;
    blocks.set('uploads', jsonBlock({ options: { seats: seatsOption }, closed: [], prints: [], unprinted, keys: [] }));
    game.observed.sizes = [game.players.map(({ strategies }: OldJson) => strategies.length)];
  },
};
