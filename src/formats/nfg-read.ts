import type { Player } from '../game/game.ts';
import { MAX_INDICES, tableSize } from '../game/space.ts';
import { Problem } from '../problem.ts';
import { parse } from '../schemas/common.ts';
import { players as playersSchema } from '../schemas/game.ts';
import { decodeLabel, distinctLabels } from './labels.ts';
import { MAX_NAME_LENGTH, MAX_PLAYERS, MAX_STRATEGIES } from './limits.ts';
import { NfgTokens } from './nfg-tokens.ts';

export interface NfgGame {
  name?: string;
  players: Player[];
  /** A utility per index of the players' ProfileSpace. */
  payoffs: Float64Array;
  /** True if the file says that its payoffs are estimates. */
  estimated: boolean;
}

/** In the comment of a file whose labels `encodeLabel` wrote. */
export const ENCODED_LABELS = 'Labels are percent-encoded.';

/** In the comment of a file that was written from samples. */
export const ESTIMATED_PAYOFFS = 'Estimated payoffs, without their bounds.';

/** Reads Gambit's strategic-form format, with a payoff body or an outcome body. */
export function readNfg(text: string): NfgGame {
  const start = /\bNFG\s+1\s+[RD](?=[\s"])/i.exec(text);
  if (!start) {
    const fix = /^\s*EFG\b/i.test(text) ? 'This is an extensive form: export it from Gambit as .nfg.' : '';
    throw new Problem(
      'invalid',
      `line 1: an .nfg file begins with NFG 1 R and a title in double quotes. ${fix}`.trim(),
    );
  }
  const tokens = new NfgTokens(text, start.index + start[0].length);
  const title = tokens.string('the title');
  const { players, comment } = readPlayers(tokens);
  const payoffs = new Float64Array(tableSize(players).indices);
  if (tokens.peek() === '{') readOutcomeBody(tokens, players, payoffs);
  else readPayoffBody(tokens, players, payoffs);
  if (tokens.peek()) throw tokens.unexpected(`the file to end after its ${payoffs.length / players.length} profiles`);
  const name = title.trim().slice(0, MAX_NAME_LENGTH) || undefined;
  return { name, players, payoffs, estimated: comment.includes(ESTIMATED_PAYOFFS) };
}

function readPlayers(tokens: NfgTokens): { players: Player[]; comment: string } {
  const names = tokens.list('players', MAX_PLAYERS, () => tokens.string("a player's name"));
  let indices = names.length;
  const strategies = tokens.list('lists of strategies', MAX_PLAYERS, () => {
    const labels =
      tokens.peek() === '{'
        ? tokens.list('strategies', MAX_STRATEGIES, () => tokens.string("a strategy's name"))
        : Array.from({ length: tokens.integer('a number of strategies', 1, MAX_STRATEGIES) }, (_, s) => `${s + 1}`);
    if (labels.length === 0) throw tokens.refuse('each player needs at least one strategy.');
    indices *= labels.length;
    if (indices <= MAX_INDICES) return labels;
    throw tokens.refuse(
      `these strategies make more than ${MAX_INDICES} payoffs, the most that a table holds.`,
      'impossible',
    );
  });
  if (strategies.length !== names.length) {
    throw tokens.refuse(`there are ${names.length} players, but strategies for ${strategies.length}.`);
  }
  const comment = tokens.peek() === '"' ? tokens.string('the comment').replace(/\s+/g, ' ') : '';
  const encoded = comment.includes(ENCODED_LABELS);
  const restore = (labels: string[]): string[] => distinctLabels(encoded ? labels.map(decodeLabel) : labels);
  const players = restore(names).map((name, p) => ({ name, strategies: restore(strategies[p]) }));
  return { players: parse(playersSchema, players, 'players', ['players']), comment };
}

/** Calls `visit` with each profile's number, in the file's order: the first player's strategy changes fastest. */
function inFileOrder(players: readonly Player[], visit: (profile: number) => void): void {
  const walk = (p: number, first: number, stride: number): void => {
    const { length } = players[p].strategies;
    for (let s = 0; s < length; s++) {
      if (p === 0) visit(first + s * stride);
      else walk(p - 1, first + s * stride, stride * length);
    }
  };
  walk(players.length - 1, 0, 1);
}

function readPayoffBody(tokens: NfgTokens, players: Player[], payoffs: Float64Array): void {
  let read = 0;
  inFileOrder(players, (profile) => {
    for (let p = 0; p < players.length; p++, read++) {
      const value = tokens.number();
      if (value === undefined) throw tokens.unexpected(`payoff ${read + 1} of ${payoffs.length} (such as 2.5 or -3/4)`);
      payoffs[profile * players.length + p] = value;
    }
  });
}

function readOutcomeBody(tokens: NfgTokens, players: Player[], payoffs: Float64Array): void {
  const { length } = players;
  // Outcome 0 is the null outcome.
  const values = new Array<number>(length).fill(0);
  const outcomes = tokens.list('outcomes', Math.floor(MAX_INDICES / length), () => {
    tokens.expect('{', 'before an outcome');
    tokens.string("the outcome's name");
    for (let p = 0; p < length; p++) {
      const value = tokens.number();
      if (value === undefined) throw tokens.unexpected(`the outcome's payoff ${p + 1} of ${length}`);
      values.push(value);
      tokens.take(',');
    }
    tokens.expect('}', `after the outcome's ${length} payoffs`);
  }).length;
  const what = `the outcome number of each of the ${payoffs.length / length} profiles`;
  inFileOrder(players, (profile) => {
    const outcome = tokens.integer(what, 0, outcomes);
    for (let p = 0; p < length; p++) payoffs[profile * length + p] = values[outcome * length + p];
  });
}
