import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadSubject } from '../../src/cli/subject.ts';
import { previewFile, readGame } from '../../src/index.ts';
import { scratch } from '../support/service.ts';

function saved(name, text) {
  const path = join(scratch(), name);
  writeFileSync(path, text);
  return path;
}

const VOTE = '{"model_a":"p","model_b":"q","winner":"model_a"}';

test('the library tells a format by the name, previews it, and adds rows to a copy of the game', async () => {
  const votes = saved('votes.json', `${VOTE}\n${VOTE}`);
  expect(await previewFile(votes)).toMatchObject({ format: 'jsonl', options: { seats: 'model:model_a,model_b' } });
  const game = await readGame(votes);
  const grown = await game.addObservations(saved('more.pgn', '[White "r"]\n[Black "p"]\n[Result "0-1"]'), {
    rows: 'new',
  });
  const samples = async (of) => (await of.ratings()).items.find(({ strategy }) => strategy === 'p').samples;
  expect([await samples(game), await samples(grown)]).toEqual([2, 3]);
});

test.each([[{ rain: '0.2' }], [[['rain', '0.2']]]])(
  "a game file's configuration %j goes to the simulator",
  async (configuration) => {
    const file = saved(
      'game.json',
      JSON.stringify({ players: { car: 2 }, strategies: { car: ['go'] }, configuration }),
    );
    const paramsWith = async (flags) =>
      (await loadSubject(file, { simulator: 'cat -', protocol: 'quiesce', range: '0,1', ...flags })).game.simulator
        .params;
    expect(await paramsWith({})).toEqual({ rain: '0.2' });
    expect(await paramsWith({ params: { rain: 1 } })).toEqual({ rain: 1 });
  },
);

test('the command appends files, and names the one that it refuses', async () => {
  const [first, whole] = ['p,q', 'p,q\nq,p\nr,p'].map((rows, k) => saved(`week${k}.csv`, `winner,loser\n${rows}`));
  await expect(loadSubject(first, { append: [whole] })).rejects.toThrow(/week1.csv: .*rows=whole/);
  const { game } = await loadSubject(first, { append: [whole], rows: 'whole' });
  expect([game.observed.observations, game.players[0].strategies]).toEqual([3, ['p', 'q', 'r']]);
});

test('a list of matches is found inside the objects that wrap it, and two lists are named', async () => {
  const votes = new Array(3).fill({ ...JSON.parse(VOTE), judge: { id: 1 } });
  const game = await readGame(saved('reply.json', JSON.stringify({ status: 'ok', data: { page: 1, votes } })));
  expect((await game.ratings()).items).toMatchObject([{ strategy: 'p', samples: 3 }, { strategy: 'q' }]);
  const two = saved('two.json', JSON.stringify({ data: { train: votes, test: votes } }));
  await expect(readGame(two)).rejects.toThrow(/"data.train", "data.test"/);
});
