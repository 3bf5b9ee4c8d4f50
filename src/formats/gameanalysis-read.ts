import { z } from 'zod';
import { keepsSum } from '../game/constant-sum.ts';
import { findPlayer, findStrategy, type GameShape, type Player } from '../game/game.ts';
import { Problem } from '../problem.ts';
import { parse } from '../schemas/common.ts';
import { players as playersSchema } from '../schemas/game.ts';
import { tallyKey } from '../table/observed/tally.ts';
import { type Group, groupsOf, payoffOf } from './gameanalysis-profile.ts';
import type { Intake } from './intake.ts';
import { isObject, type JsonObject, listOf, mismatch, objectOf, parseJson, unquoted } from './json.ts';
import { decodeLabel } from './labels.ts';
import { checkSize, MAX_NAME_LENGTH } from './limits.ts';
import { located } from './text.ts';

/** What our export adds under the key `equilibrist`, which gameanalysis ignores, so that it reads back as it was. */
const ownNotes = z.object({
  order: z.array(z.string()),
  exact: z.boolean(),
  encoded: z.boolean(),
  refuted: z.string().optional(),
});

export type OwnNotes = z.output<typeof ownNotes>;

const TYPES = ['game', 'samplegame', 'matrix', 'empty'];

function byName(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

/** quiesce writes an object, and EGTAOnline a list of [key, value]. */
function configurationOf(value: unknown): JsonObject | undefined {
  if (isObject(value)) return value;
  return Array.isArray(value) && value.every(Array.isArray) ? Object.fromEntries(value) : undefined;
}

/** A file of gameanalysis, or an export of EGTAOnline. */
export class GameanalysisFile {
  readonly name?: string;
  readonly players: Player[];
  /** True when the file presents its payoffs as the true ones. */
  readonly exact: boolean;
  /** The simulator's parameters, which the game files of quiesce and EGTAOnline carry. */
  readonly configuration?: JsonObject;
  private readonly document: JsonObject;
  private readonly type: string;
  private readonly notes?: OwnNotes;

  constructor(text: string) {
    this.document = objectOf(parseJson(text), 'The JSON');
    const { name, type = 'samplegame', equilibrist } = this.document;
    this.type = typeof type === 'string' ? type.split('.')[0].toLowerCase() : '';
    if (!TYPES.includes(this.type)) throw mismatch('type', 'game.1, samplegame.1, matrix.1, empty.1 or absent', type);
    this.notes = parse(ownNotes.optional(), equilibrist, 'equilibrist', ['equilibrist']);
    this.name = typeof name === 'string' ? name.slice(0, MAX_NAME_LENGTH) || undefined : undefined;
    this.exact = this.notes?.exact ?? this.type === 'matrix';
    this.configuration = configurationOf(this.document.configuration);
    this.players = this.readPlayers();
    checkSize({ players: this.players, metrics: [] });
  }

  private nameOf(label: unknown, what: string): string {
    if (typeof label !== 'string') throw mismatch(what, 'a name', label);
    return this.notes?.encoded ? decodeLabel(label) : label;
  }

  private readPlayers(): Player[] {
    const { roles, players, strategies } = this.document;
    if (roles === undefined && !(isObject(players) && isObject(strategies))) {
      throw new Problem('invalid', 'A gameanalysis file has "roles", or the two objects "players" and "strategies".');
    }
    const listed =
      roles === undefined
        ? Object.entries(players as JsonObject).map(([name, count]) => ({
            name,
            count,
            strategies: (strategies as JsonObject)[name],
          }))
        : listOf(roles, 'roles').map((role) => objectOf(role, 'each of the roles'));
    const named = listed.map((role) => {
      const name = this.nameOf(role.name, "a role's name");
      const labels = listOf(role.strategies, `the strategies of role ${JSON.stringify(name)}`);
      return {
        name,
        count: unquoted(role.count ?? null),
        strategies: labels.map((label) => this.nameOf(label, 'a strategy')),
      };
    });
    const all = parse(playersSchema, named, 'roles', ['roles']);
    const order = new Map(this.notes?.order.map((name, p) => [name, p]));
    if (!this.notes) for (const player of all) player.strategies.sort();
    return all.sort((a, b) => (order.get(a.name) ?? 0) - (order.get(b.name) ?? 0) || byName(a.name, b.name));
  }

  /** Reads the file's payoffs as samples of `game`, which has the players and the strategies that they name. */
  readSamples(game: GameShape, intake: Intake): void {
    const listed = new Set<string>();
    const numbers = new Map(
      game.players.map(({ name, strategies }, p) => [
        name,
        { p, of: new Map(strategies.map((label, s) => [label, s])) },
      ]),
    );
    const place = ({ role, strategy, count, samples }: Group): PlacedGroup => {
      const [name, label] = [this.nameOf(role, 'a role'), this.nameOf(strategy, 'a strategy')];
      const found = numbers.get(name);
      const player = found?.p ?? findPlayer(game.players, name, 'role');
      const s = found?.of.get(label) ?? findStrategy(game.players[player], label, 'strategy');
      if (!Number.isInteger(count) || (count as number) < 0) throw mismatch('a count', 'a whole number', count);
      return { player, strategy: s, count: count as number, samples };
    };
    const add = (groups: Group[]): void => addProfile(intake, game, groups.map(place), listed);
    if (this.type === 'matrix') this.walkMatrix(game, add);
    else {
      listOf(this.document.profiles ?? [], 'profiles').forEach((profile, k) => {
        try {
          add(groupsOf(objectOf(profile, 'it'), game.range, this.type === 'game'));
        } catch (error) {
          throw located(error, `profiles[${k}]`);
        }
      });
    }
  }

  /** A matrix nests one level of strategies per role, in the order of the roles' names. */
  private walkMatrix({ range }: GameShape, add: (groups: Group[]) => void): void {
    const roles = this.players.map(({ name }) => name).sort();
    const walk = (node: unknown, path: string[]): void => {
      const place = ['payoffs', ...path].join('.');
      const level = objectOf(node, place);
      if (path.length < roles.length) {
        for (const [strategy, next] of Object.entries(level)) walk(next, [...path, strategy]);
        return;
      }
      try {
        add(roles.map((role, p) => ({ role, strategy: path[p], count: 1, samples: [payoffOf(level[role], range)] })));
      } catch (error) {
        throw located(error, place);
      }
    };
    walk(this.document.payoffs, []);
  }
}

interface PlacedGroup {
  player: number;
  strategy: number;
  count: number;
  samples: number[];
}

function seatsOf(players: Player[], groups: PlacedGroup[]): number[] {
  const filled = players.map(() => 0);
  groups.forEach(({ player, strategy, count }, g) => {
    filled[player] += count;
    if (groups[g - 1]?.player !== player || groups[g - 1].strategy !== strategy) return;
    throw new Problem('invalid', `strategy ${JSON.stringify(players[player].strategies[strategy])} is listed twice.`);
  });
  players.forEach(({ name, count }, p) => {
    if (filled[p] === count) return;
    throw new Problem('invalid', `the counts of role ${JSON.stringify(name)} add up to ${filled[p]}, not ${count}.`);
  });
  const seats: number[] = [];
  for (const { strategy, count } of groups) for (let n = 0; n < count; n++) seats.push(strategy);
  return seats;
}

function checkSum(groups: PlacedGroup[], values: number[], constantSum: number): void {
  const total = groups.reduce((sum, { count }, g) => sum + count * values[g], 0);
  const size = groups.reduce((sum, { count }, g) => sum + count * Math.abs(values[g]), 0);
  if (keepsSum(constantSum, total, size)) return;
  throw new Problem('invalid', `the payoffs add up to ${total}, and the game's constant sum is ${constantSum}.`);
}

/** `listed` holds the keys of the profiles so far. */
function addProfile(
  intake: Intake,
  { players, constantSum }: GameShape,
  all: PlacedGroup[],
  listed: Set<string>,
): void {
  const groups = all.filter(({ count }) => count > 0).sort((a, b) => a.player - b.player || a.strategy - b.strategy);
  const key = tallyKey(0, false, seatsOf(players, groups));
  if (listed.has(key))
    throw new Problem('invalid', 'this profile was listed before. List all its samples in one entry.');
  const columns = groups.map(({ samples }) => (samples.every(Number.isNaN) ? [] : samples));
  const length = columns.reduce((most, samples) => Math.max(most, samples.length), 0);
  if (columns.some((samples) => samples.some(Number.isNaN) || (samples.length > 1 && samples.length < length))) {
    throw new Problem(
      'invalid',
      `some observations lack a payoff. Each strategy needs ${length} payoffs, one, or none.`,
    );
  }
  if (length > 0) listed.add(key);
  for (let k = 0; k < length; k++) {
    const values = columns.map((samples) => samples[k] ?? samples[0] ?? NaN);
    if (constantSum !== undefined && columns.every((samples) => samples.length === length))
      checkSum(groups, values, constantSum);
    intake.add(key, values, values.length);
  }
  const incomplete = columns.map((_, column) => column).filter((column) => columns[column].length < length);
  if (incomplete.length > 0 && intake.tally.has(key)) intake.tally.incomplete.set(key, incomplete);
}
