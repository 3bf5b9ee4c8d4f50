import { bytesOf, doublesOf, jsonBlock, readJsonBlock } from '../../contracts/blocks.ts';
import { addStatePart, inEveryDesign } from './job-states.ts';
import { type EditableBlocks, type OldJson, rewriteJson, type Step } from './step.ts';

/** Format 2 kept each agent's results in pages of so many rounds: its opponent, its utility and the opponent's. */
const ROUNDS_PER_PAGE = 256;
const FIELDS = 3;

/** Format 3 keeps the values of draws in pages of this size, and so many matches at most. */
const VALUES_PER_PAGE = 4096;
const MOST_MATCHES = 2 ** 21;

type Match = { seats: [number, number]; utilities: [number, number] };

/** A league's matches by round, each once. `strategies` holds each agent's strategy number. */
function readMatches(blocks: EditableBlocks, strategies: number[]): Map<string, Match>[] {
  const rounds: Map<string, Match>[] = [];
  for (const key of [...blocks.keys()].filter((name) => name.startsWith('ranking/'))) {
    const [agent, page] = key.split('/').slice(1).map(Number);
    const results = doublesOf(blocks.get(key) as Uint8Array);
    for (let k = 0; k < ROUNDS_PER_PAGE; k++) {
      const [opponent, utility, opposing] = results.subarray(k * FIELDS);
      if (Number.isNaN(opponent)) continue;
      const round = page * ROUNDS_PER_PAGE + k;
      const seats: Match['seats'] = [strategies[agent], strategies[opponent]];
      rounds[round] ??= new Map();
      rounds[round].set(seats.toSorted().join(), { seats, utilities: [utility, opposing] });
    }
  }
  return rounds;
}

/** Stores each round as one draw, from the sample number `first` on. Returns the numbers of draws and of matches. */
function writeDraws(blocks: EditableBlocks, rounds: Map<string, Match>[], first: number): [number, number] {
  const matches: Match[] = [];
  const ends: number[] = [];
  for (const round of rounds) {
    if (!round || matches.length + round.size > MOST_MATCHES) break;
    for (const match of round.values()) matches.push(match);
    ends.push(matches.length);
  }
  if (ends.length === 0) return [0, 0];
  const layout = [
    [first, ends.length, matches.length],
    ends,
    [...matches.keys()],
    matches.flatMap(({ seats }) => seats),
  ];
  blocks.set('draws', jsonBlock({ rounds: 1, values: 0, closed: ends.length, draws: ends.length }));
  blocks.set('draws/0', bytesOf(Int32Array.from(layout.flat())));
  const values = Float64Array.from(matches.flatMap(({ utilities }) => utilities));
  for (let page = 0; page * VALUES_PER_PAGE < values.length; page++) {
    blocks.set(`draws/0/values/${page}`, bytesOf(values.slice(page * VALUES_PER_PAGE, (page + 1) * VALUES_PER_PAGE)));
  }
  return [ends.length, matches.length];
}

function scoreOf({ estimate, lower, upper }: OldJson): OldJson {
  const bounds = [lower ?? { $number: '-Infinity' }, upper ?? { $number: 'Infinity' }];
  return { estimate: estimate ?? { $number: 'NaN' }, lower: bounds[0], upper: bounds[1], likely: bounds };
}

/**
 * A ranking keeps its answer in the job's state, and a league's matches become draws, which the race finds again round
 * by round. The results of any other game lack the other seats' values, so those runs stay only in the job's table.
 */
export const rankingRounds: Step = {
  job(stored) {
    const { job, game } = stored;
    const field: string[][] = game.players.map(({ strategies }: OldJson) => strategies);
    const isWhole = field.length === 1 && game.players[0].count === 2 && game.metrics.length === 0;
    const first = readJsonBlock<OldJson>(stored.blocks, 'seeds')?.draws;
    let mostDraws = 0;
    inEveryDesign(stored, (blocks) => {
      const old = readJsonBlock<OldJson>(blocks, 'ranking');
      if (!old) return;
      const strategies = old.agents.map((name: string) => field[old.player].indexOf(name));
      const [draws, queries] = isWhole && first ? writeDraws(blocks, readMatches(blocks, strategies), first) : [0, 0];
      mostDraws = Math.max(mostDraws, draws);
      const race = {
        budget: job.settings.maxQueries ?? 0,
        player: old.player,
        field,
        agents: old.agents,
        stages: [],
        labels: draws > 0 ? [[first, 0, draws]] : [],
        queries,
        scores: old.scores.map(scoreOf),
        achievedEpsilon: old.standing.achievedEpsilon ?? { $number: 'Infinity' },
      };
      if (old.owner === job.id) addStatePart(blocks, job.id, 'race', race);
      else blocks.set('state/inherited', jsonBlock({ ...readJsonBlock<OldJson>(blocks, 'state/inherited'), race }));
      for (const key of [...blocks.keys()]) if (key === 'ranking' || key.startsWith('ranking/')) blocks.delete(key);
    });
    if (mostDraws === 0) return;
    rewriteJson(stored.blocks, 'seeds', (seeds) => ({ ...seeds, draws: first + mostDraws }));
    stored.blocks.set('strategies', jsonBlock(field));
  },
};
