import { z } from 'zod';
import { deriveKey } from '../../game/hash.ts';
import { MAX_SEATS } from '../../schemas/game.ts';
import { defineBuiltin } from './builtin.ts';

/** Each road's minutes when it is empty, how many more when everyone is on it, and by how many a day can differ. */
const ROADS = [
  { name: 'highway', empty: 15, jam: 30, luck: 5 },
  { name: 'bridge', empty: 20, jam: 24, luck: 3 },
  { name: 'back road', empty: 27, jam: 6, luck: 1 },
];

export const commute = defineBuiltin({
  description:
    'Drivers choose the highway, the bridge or the back road. The faster a road is when empty, the worse it jams. A utility is minus the minutes.',
  params: z.strictObject({ drivers: z.int().min(1).max(MAX_SEATS).default(6) }),
  create({ drivers }) {
    const expected = (seats: ArrayLike<number>): number[] => {
      const users = ROADS.map(() => 0);
      for (let seat = 0; seat < drivers; seat++) users[seats[seat]]++;
      return Array.from(seats, (road) => -ROADS[road].empty - (ROADS[road].jam * users[road]) / drivers);
    };
    return {
      players: [{ name: 'driver', count: drivers, strategies: ROADS.map(({ name }) => name) }],
      metrics: [],
      range: [-50, -10],
      expected,
      draw(seats, seeds, count, out) {
        expected(seats).forEach((mean, seat) => {
          for (let j = 0; j < count; j++)
            out[seat * count + j] = mean + (ROADS[seats[seat]].luck * deriveKey(seeds[j], seats[seat])) / 2 ** 31;
        });
      },
    };
  },
});
