import { type Estimate, isKnown } from '../game/estimate.ts';
import { findPlayer, type Player } from '../game/game.ts';
import { ProfileSpace } from '../game/space.ts';
import { Problem } from '../problem.ts';
import type { WelfareSpec } from '../schemas/welfare.ts';
import { ROUNDING } from './means.ts';
import { checkSigns, type WelfareAt, welfareFunction, welfareOf } from './welfare.ts';

export interface TeamSpec extends Partial<Omit<WelfareSpec, 'weights'>> {
  /** The names of each team's members. */
  teams: string[][];
  /** A list per team. */
  weights?: number[][];
}

/** A player of the team game: a team, or a player that is in none and stays as it is. */
interface Side {
  player: Player;
  /** What each of its lineups adds to the number of a profile of the base game. */
  offsets: number[];
  members: number[];
  welfare?: WelfareAt;
}

const MAX_NAME_PARTS = 10_000_000;

/** Names joined by `+`. One that holds a `+` or a quote is quoted, so that different lists never give one name. */
function joinNames(names: string[]): string {
  if (names.length === 1) return names[0];
  return names.map((name) => (/[+"]/.test(name) ? JSON.stringify(name) : name)).join('+');
}

function offsetsOf(space: ProfileSpace, members: number[]): number[] {
  return members.reduce(
    (offsets, p) =>
      offsets.flatMap((offset) =>
        Array.from({ length: space.lineups[p].size }, (_, k) => offset + k * space.strides[p]),
      ),
    [0],
  );
}

function teamOf(space: ProfileSpace, members: number[]): Omit<Side, 'welfare'> {
  const seats = members.reduce((sum, p) => sum + space.players[p].count, 0);
  const size = members.reduce((product, p) => product * space.lineups[p].size, 1);
  const name = joinNames(members.map((p) => space.players[p].name));
  if (size * seats > MAX_NAME_PARTS) {
    throw new Problem(
      'impossible',
      `teams: ${JSON.stringify(name)} would have ${size} strategies for ${seats} seats, and their product may be at most ${MAX_NAME_PARTS}. Form smaller teams.`,
    );
  }
  const offsets = offsetsOf(space, members);
  const own = members.map((p) => new ProfileSpace([space.players[p]]));
  const strategies = offsets.map((profile) =>
    joinNames(members.flatMap((p, m) => own[m].names(space.lineup(profile, p)))),
  );
  return { player: { name, count: 1, strategies }, offsets, members };
}

function sidesOf(game: Estimate, { teams, kind, rho, weights }: TeamSpec): { sides: Side[]; clamped: boolean } {
  const { space } = game;
  if (weights && weights.length !== teams.length) {
    throw new Problem(
      'invalid',
      `teamWeights: give one list for each of the ${teams.length} teams, not ${weights.length}.`,
    );
  }
  const free = new Set(space.players.keys());
  let clamped = false;
  const sides: Side[] = teams.map((names, t) => {
    const members = names.map((name) => findPlayer(space.players, name, 'teams'));
    const twice = members.findIndex((p) => !free.delete(p));
    if (twice >= 0) {
      throw new Problem('invalid', `teams: player ${JSON.stringify(names[twice])} is named twice. Put it in one team.`);
    }
    const players = members.map((p) => space.players[p]);
    const welfare = welfareOf(players, { kind, rho, weights: weights?.[t] }, 'team');
    const team = teamOf(space, members);
    // A team of one seat keeps its utility, whatever its sign.
    if (welfare.weights.length === 1) return team;
    clamped = checkSigns(game, welfare, 'teamRho', members) || clamped;
    return { ...team, welfare: welfareFunction(space, welfare, 'max', members) };
  });
  for (const p of free) sides.push({ player: space.players[p], offsets: offsetsOf(space, [p]), members: [p] });
  return { sides, clamped };
}

/** Gives one value to utilities that differ only by rounding, or an equilibrium that rests on their tie would be lost. */
function restoreTies(utilities: Float64Array): void {
  const sorted = utilities.toSorted();
  const ties = new Map<number, number>();
  for (let k = 1, kept = sorted[0]; k < sorted.length; k++) {
    if (sorted[k] - kept > ROUNDING * Math.abs(kept)) kept = sorted[k];
    else if (sorted[k] !== kept) ties.set(sorted[k], kept);
  }
  if (ties.size > 0) for (let k = 0; k < utilities.length; k++) utilities[k] = ties.get(utilities[k]) ?? utilities[k];
}

export interface TeamGame {
  game: Estimate;
  /** True if a power mean counted a utility that may be negative as 0. */
  clamped: boolean;
  /** The profile of the base game that one of its profiles stands for. */
  baseProfile(profile: number): number;
  /** Turns a value for each cell of the base game into one for each of its own. */
  convert(values: Float64Array): Float64Array;
}

/**
 * The game in which each team picks a strategy for all its members' seats and earns a welfare of their utilities
 * (Cousins et al., appendix on team games). Players in no team follow the teams, unchanged. Welfare is monotone, so the
 * bounds carry over.
 */
export function teamGame(game: Estimate, spec: TeamSpec): TeamGame {
  const base = game.space;
  const { sides, clamped } = sidesOf(game, spec);
  const space = new ProfileSpace(
    sides.map(({ player }) => player),
    base.metrics,
  );
  function baseProfile(profile: number): number {
    let source = 0;
    for (let p = 0; p < sides.length; p++) source += sides[p].offsets[space.lineup(profile, p)];
    return source;
  }
  function convert(values: Float64Array): Float64Array {
    const cells = new Float64Array(space.cells);
    for (let profile = 0, index = 0; profile < space.profiles; profile++) {
      const source = baseProfile(profile);
      for (let p = 0; p < sides.length; p++) {
        const { welfare, members } = sides[p];
        const { start, strategy } = space.lineups[p];
        const k = space.lineup(profile, p);
        for (let e = start[k]; e < start[k + 1]; e++) {
          cells[index++] = welfare ? welfare(values, source) : values[base.index(source, members[0], strategy[e])];
        }
      }
      for (let m = 0; m < space.metrics.length; m++)
        cells[space.metricCell(profile, m)] = values[base.metricCell(source, m)];
    }
    return cells;
  }
  const estimate = convert(game.estimate);
  if (isKnown(game)) restoreTies(estimate.subarray(0, space.indices));
  const [lower, upper] = isKnown(game) ? [estimate, estimate] : [convert(game.lower), convert(game.upper)];
  return { game: { space, estimate, lower, upper }, clamped, baseProfile, convert };
}
