import { expect, test } from 'vitest';
import { at, contents, extend, read, write } from './support.ts';

const format = 'gameanalysis';
const HEADER = { players: { car: 2 }, strategies: { car: ['wait', 'go'] } };
const file = (profiles, more) => JSON.stringify({ ...HEADER, profiles, ...more });
const mixed = (go, wait) => ({
  car: [
    ['wait', 1, wait],
    ['go', 1, go],
  ],
});
const sampled = (text, options) => read(text, { format, range: '0,5', ...options });
const MIXED = ['go', 'wait'];
const groups = [
  { id: 7, role: 'car', strategy: 'wait', count: 1 },
  { id: 3, role: 'car', strategy: 'go', count: 1 },
];

test('sorts names, takes plain means, and leaves other profiles unknown', async () => {
  const source = await sampled(file([mixed([2, 4], [1, 2])]));
  expect(source.game.players).toEqual([{ name: 'car', count: 2, strategies: MIXED }]);
  expect(at(source, MIXED)).toEqual([3, 1.5]);
  expect(at(source, ['go', 'go'])).toEqual([NaN, NaN]);
  expect(source.game.observed.observations).toBe(2);
});

test("EGTAOnline's exports are joined on ids", async () => {
  const pairs = [
    [2, 1],
    [4, 2],
  ];
  const observations = pairs.map(([go, wait]) => ({
    symmetry_groups: [
      { id: 3, payoff: go },
      { id: 7, payoff: wait },
    ],
  }));
  const full = observations.map((one) => ({ players: one.symmetry_groups.map((g) => ({ sid: g.id, p: g.payoff })) }));
  const roles = [{ name: 'car', count: 2, strategies: MIXED }];
  const expected = contents(await sampled(file([mixed([2, 4], [1, 2])])));
  for (const list of [observations, full]) {
    const text = JSON.stringify({ id: 1, roles, profiles: [{ id: 9, symmetry_groups: groups, observations: list }] });
    expect(contents(await sampled(text))).toEqual(expected);
  }
  const summary = { observations_count: 50, symmetry_groups: groups.map((g) => ({ ...g, payoff: `${g.id / 2}` })) };
  const source = await sampled(file([summary]));
  expect(at(source, MIXED)).toEqual([1.5, 3.5]);
  expect(source.game.observed.observations).toBe(1);
});

test('lone payoffs without a range claim no bounds, and take no more samples', async () => {
  const text = file([mixed([2, 4], 1)], { type: 'game.1' });
  const source = await read(text, { format });
  expect(at(source, MIXED)).toEqual([3, 1]);
  expect(at(source, MIXED, 'upper')).toEqual([Infinity, Infinity]);
  await expect(extend(source, text, { format })).rejects.toThrow(/no range/);
  await expect(read(file([mixed([2, 4], [1, 1])]), { format })).rejects.toThrow(/range=LO,HI/);
});

test('a matrix is known unless it has a range, and exact=true makes any complete file known', async () => {
  const payoffs = { u: { l: { A: 1, B: 2 }, r: { A: 3, B: 4 } } };
  const matrix = { type: 'matrix.1', players: { B: 1, A: 1 }, strategies: { A: ['u'], B: ['l', 'r'] }, payoffs };
  const known = await read(JSON.stringify(matrix), { format });
  expect([known.game.kind, at(known, ['u', 'r'], 'lower')]).toEqual(['known', [3, 4]]);
  expect((await sampled(JSON.stringify(matrix))).game.kind).toBe('observed');
  delete payoffs.u.l;
  await expect(read(JSON.stringify(matrix), { format })).rejects.toThrow(/\["u","l"\] lacks one/);

  const rest = MIXED.map((strategy) => ({ car: [[strategy, 2, 0]] }));
  expect(at(await read(file([mixed(3, 1), ...rest]), { format, exact: true }), MIXED, 'upper')).toEqual([3, 1]);
  await expect(read(file([mixed([3, 2], 1), ...rest]), { format, exact: true })).rejects.toThrow(/has several/);
});

test('a bare NaN is one unknown payoff, and a NaN in a name is text', async () => {
  const text = file([mixed(3, null)], { name: 'NaN "NaN"' }).replace('null', 'NaN');
  const source = await sampled(text);
  expect(source.game.name).toBe('NaN "NaN"');
  expect(at(source, MIXED)).toEqual([3, NaN]);
  expect(at(await sampled(write(source, format)), MIXED)).toEqual([3, NaN]);
  await expect(extend(source, file([mixed(3, 1)]), { format })).rejects.toThrow(/missing samples/);
});

test('a lone payoff beside many samples is not counted many times', async () => {
  const source = await sampled(file([mixed(new Array(500).fill(3), 1)]));
  expect(at(source, MIXED)).toEqual([3, 1]);
  expect(at(source, MIXED, 'upper')).toEqual([expect.closeTo(3, 0), 5]);
});

test('a later file or CSV adds samples', async () => {
  const first = await sampled(file([mixed([2], [1])]));
  const second = await extend(first, file([mixed([4], [2])]), { format });
  const third = await extend(second, 'car_1,car_2,car_1_utility,car_2_utility\nwait,go,3,0', { seating: 'ignore' });
  expect(contents(third)).toEqual(contents(await sampled(file([mixed([2, 4, 0], [1, 2, 3])]))));
});

test.each([
  ['{\n"players": {},\n"strategies": {,}}', /^line 3: the file is not valid JSON/],
  ['{\n"players": [1, 2, 3],\n"strategies": [1,]\n, "type": "game.1"}', /^line 3: .*Unexpected token/],
  ['{\n"players":\n', /^line 2: /],
  ['[]', /must be an object, but is a list/],
  ['{}', /"roles"/],
  ['['.repeat(100_000), /nested more than/],
  [file([], { type: 'aggfn.3' }), /type must be game.1/],
  [file([], { players: { car: 10_000 }, strategies: { car: [...'abcdef'] } }), /more than 10000000 payoffs/],
  [file([mixed(1, 1), mixed(2, 2)]), /^profiles\[1\]: this profile was listed before/],
  [file([{ car: [['go', 1, 1]] }]), /add up to 1, not 2/],
  [file([{ car: [['run', 2, 1]] }]), /no strategy "run"/],
  [file([{ bus: [['go', 2, 1]] }]), /no player "bus"/],
  [file([mixed(6, 1)]), /6 is outside the range \[0, 5\]/],
  [file([mixed('high', 1)]), /must be a number, but is "high"/],
  [file([mixed([1, 2, 3], [1, 2])]), /lack a payoff/],
  [file([mixed([1, 2], [1, null])]), /lack a payoff/],
  [file([{ symmetry_groups: groups, observations: [{ players: [{ sid: 3, p: 1 }] }] }]), /has 0 payoffs/],
  [file([{ symmetry_groups: groups, observations: [{ players: [{ sid: 4, p: 1 }] }] }]), /sid in observations\[0\]/],
])('refuses broken file %#', async (text, message) => {
  await expect(sampled(text)).rejects.toThrow(message);
});
