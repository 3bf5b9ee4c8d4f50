import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ProfileSpace, tableSize } from '../../src/game/space.ts';

const games = fc
  .array(fc.tuple(fc.integer({ min: 1, max: 3 }), fc.integer({ min: 1, max: 4 })), { minLength: 1, maxLength: 3 })
  .map((sizes) => sizes.map(([count, k], p) => ({ name: `p${p}`, count, strategies: [...'abcd'.slice(0, k)] })));

/** Every distinct profile, by writing out all seatings and sorting each player's. */
function allProfiles(players) {
  let profiles = [[]];
  for (const { count, strategies } of players) {
    let seatings = [[]];
    for (let n = 0; n < count; n++) seatings = seatings.flatMap((seats) => strategies.map((s) => [...seats, s]));
    const lineups = [...new Set(seatings.map((seats) => seats.toSorted().join('')))].sort();
    profiles = profiles.flatMap((before) => lineups.map((lineup) => [...before, ...lineup]));
  }
  return profiles;
}

test('profiles are numbered as brute force lists them', () => {
  const property = fc.property(games, (players) => {
    const space = new ProfileSpace(players, [{ name: 'm' }]);
    const expected = allProfiles(players);
    expect(expected.map((_, profile) => space.names(profile))).toEqual(expected);
    expect(expected.map((names) => space.parse(names))).toEqual(expected.map((_, profile) => profile));
    expect(tableSize(players)).toEqual({ profiles: expected.length, indices: space.indices });
    const cells = expected.flatMap((_, at) =>
      Array.from({ length: space.columns(at) }, (_, k) => [space.cell(at, k), at]),
    );
    expect(new Set(cells.map(([cell]) => cell)).size).toBe(space.cells);
    expect(cells.every(([cell, at]) => space.profileOf(cell) === at)).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 25 });
});

test('a deviation moves exactly one seat', () => {
  const property = fc.property(games, fc.nat(), (players, pick) => {
    const space = new ProfileSpace(players);
    const profile = pick % space.profiles;
    let seat = 0;
    for (const { index, player, strategy, seats } of space.slots(profile)) {
      expect(space.index(profile, player, strategy)).toBe(index);
      players[player].strategies.forEach((name, to) => {
        expect(space.deviate(profile, player, strategy, to)).toBe(space.parse(space.names(profile).with(seat, name)));
      });
      seat += seats;
    }
  });
  fc.assert(property, { seed: 2, numRuns: 200 });
});

test('20 seats with 3 strategies make 231 profiles', () => {
  expect(new ProfileSpace([{ name: 'p', count: 20, strategies: ['a', 'b', 'c'] }]).profiles).toBe(231);
});

test('distinct seats have a profile for each set of strategies', () => {
  const players = [{ name: 'agent', count: 3, strategies: [...'abcdef'], distinct: true }];
  const space = new ProfileSpace(players);
  const listed = Array.from({ length: space.profiles }, (_, profile) => space.names(profile));
  expect(tableSize(players)).toEqual({ profiles: 20, indices: 60 });
  expect(new Set(listed.filter((names) => new Set(names).size === 3).map(String)).size).toBe(20);
  expect(listed.map((names) => space.parse(names.toReversed()))).toEqual([...listed.keys()]);
  expect(() => space.parse(['a', 'b', 'a'])).toThrow(/never share/);
});
