import type { SavedInterval } from '../game/estimate.ts';
import type { Player } from '../game/game.ts';
import { readJsonBlock } from '../sampler/blocks.ts';
import { placeOf } from '../sampler/origin.ts';
import type { BlockSource, JobInput, Standing } from '../sampler/sampler.ts';
import { SAMPLE_RANGES } from '../stats/seeds.ts';

export const STATE_BLOCK = 'ranking';

/** What a ranking job saves beside its results. */
export interface RankingState {
  /** The job whose δ covers the bounds. */
  owner: string;
  players: Player[];
  player: number;
  /** The names of the ranked strategies, in the order in which they joined. */
  agents: string[];
  /** The sample number of round 0, and the first that no job of the chain has asked for. */
  firstNumber: number;
  nextNumber: number;
  /** Per agent: the rounds that count, and the count that the open step brings it to. */
  counts: number[];
  targets: number[];
  scores: SavedInterval[];
  /** The runs that are in but do not count yet, each as its key and its value per column. */
  arrived: [key: number, values: number[]][];
  /** True while every sample in the table has a seed of its own. */
  independent: boolean;
  /** The number of samples in the table, by which to tell whether another kind of job has added some. */
  tableSamples: number;
  standing: Standing;
}

/**
 * The state that `owner` saved, or that of a job that starts. A job that continues another counts no round yet. If the
 * game has grown, it moves on to sample numbers that no strategy's designer has seen.
 */
export function openState(game: JobInput['game'], player: number, owner: string, saved: BlockSource): RankingState {
  const old = readJsonBlock<RankingState>(saved, STATE_BLOCK);
  if (old?.owner === owner) return old;
  const { players } = game;
  const isSame = old?.player === player && JSON.stringify(old.players) === JSON.stringify(players);
  const agents = [...new Set([...(old?.player === player ? old.agents : []), ...players[player].strategies])];
  // An added strategy may have been designed from a job with the same seed that this one does not continue.
  const strategies = players.map((one) => one.strategies);
  const origin = game.ancestors?.length ? placeOf(strategies, SAMPLE_RANGES.ranking) : SAMPLE_RANGES.ranking.first;
  const nextNumber = old?.nextNumber ?? origin;
  return {
    owner,
    players,
    player,
    agents,
    firstNumber: isSame ? old.firstNumber : nextNumber,
    nextNumber,
    counts: agents.map(() => 0),
    targets: agents.map(() => 0),
    scores: agents.map(() => ({ estimate: null, lower: game.range?.[0] ?? null, upper: game.range?.[1] ?? null })),
    arrived: isSame ? old.arrived : [],
    independent: old?.independent ?? true,
    tableSamples: old?.tableSamples ?? 0,
    standing: { achievedEpsilon: null, conditions: 0, activeProfiles: 0, remainingQueries: 0, warnings: [] },
  };
}
