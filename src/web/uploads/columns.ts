import type { Preview } from '../../formats/preview.ts';
import { FormReader } from '../forms/reader.ts';

/** What a column can mean. Sides and scores are numbered, since results such as 1-0 go by their order. */
export const ROLES = [
  ['ignored', 'Nothing: ignore it'],
  ['first', 'First side'],
  ['second', 'Second side'],
  ['seat', 'A further side'],
  ['result', 'Winner or result'],
  ['winner', 'Winning side'],
  ['loser', 'Losing side'],
  ['firstScore', 'Score of the first side'],
  ['secondScore', 'Score of the second side'],
  ['wins', 'Wins of the first side'],
  ['losses', 'Losses of the first side'],
  ['draws', 'Draws'],
  ['count', 'Matches that the row stands for'],
  ['places', 'Who came first, second, …'],
  ['match', 'Match, with a row per entrant'],
  ['entrant', 'Name of the entrant'],
  ['place', 'Place of the entrant'],
  ['points', 'Points of the entrant'],
  ['payoff', 'Payoff of the entrant'],
  ['group', 'What ties rows together, as a series'],
  ['design', 'Version of the rules'],
  ['metric', 'Another outcome (a metric)'],
] as const;

/** These are told by a column's name, and cannot be given to another. */
export const FOUND_ROLES = [
  ['utility', 'Payoff of a side'],
  ['matches', 'Matches played'],
] as const;

export const SIDE_ROLES = ['first', 'second', 'seat'];

/** The roles that are given by the option of the same name. */
const NAMED_ROLES = ['places', 'match', 'entrant', 'place', 'points', 'payoff', 'group'];

/** `player` is for a side, and `low` and `high` are for a metric. */
export const EMPTY_COLUMN = { name: '', role: 'ignored', player: '', low: '', high: '' };

export type Column = typeof EMPTY_COLUMN;

/** The player of sides that have not been given one. */
export const DEFAULT_PLAYER = 'agent';

/** The columns as the service has read them. */
export function columnsOf({ columns, options }: Pick<Preview, 'columns' | 'options'>): Column[] {
  const sides = (options.seats ?? '').split(';').flatMap((group) => {
    const [player, names = ''] = group.split(/:(.*)/s);
    return names.split(',').map((name) => ({ name, player }));
  });
  return columns.map(({ name, role }) => {
    const column = { ...EMPTY_COLUMN, name, role };
    const named = NAMED_ROLES.find((option) => options[option]?.split(',').includes(name));
    if (named) return { ...column, role: named };
    if (role === 'score')
      return { ...column, role: options.scores.split(',')[0] === name ? 'firstScore' : 'secondScore' };
    if (role !== 'seat') return column;
    const side = sides.findIndex((other) => other.name === name);
    return { ...column, role: SIDE_ROLES[side] ?? 'seat', player: sides[side]?.player ?? '' };
  });
}

/** The options of an import that say what the user has made of the columns. */
export function columnOptions(read: FormReader, columns: Column[]): Record<string, string | undefined> {
  const having = (...roles: string[]): Column[] =>
    roles.flatMap((role) => columns.filter((column) => column.role === role));
  const names = (...roles: string[]): string | undefined =>
    having(...roles)
      .map(({ name }) => name)
      .join() || undefined;
  const refuse = (message: string): undefined => read.refuse('columns', message);

  for (const [role, title] of ROLES) {
    const mayRepeat = ['ignored', 'seat', 'metric', 'draws', 'places'].includes(role);
    if (!mayRepeat && having(role).length > 1) refuse(`Only one column can be “${title}”.`);
  }
  if (having('firstScore', 'secondScore').length === 1) refuse('Mark the scores of both sides.');
  if (having('winner', 'loser').length === 1) refuse('Mark both the winning and the losing side.');
  if (names('losses') && !names('wins')) refuse('Mark the wins of the first side too.');

  const seatsOf = new Map<string, string[]>();
  for (const { name, player } of having(...SIDE_ROLES)) {
    const owner = player.replace(/[:;]/g, ' ').trim() || DEFAULT_PLAYER;
    seatsOf.set(owner, [...(seatsOf.get(owner) ?? []), name]);
  }
  const metrics = having('metric').map(({ name, low, high }) => {
    const range = read.range(`columns[${columns.findIndex((column) => column.name === name)}]`, low, high);
    return range ? `${name}:${range}` : name;
  });
  return {
    seats: [...seatsOf].map(([player, seats]) => `${player}:${seats}`).join(';') || undefined,
    result: names('result') ?? names('winner'),
    loser: names('loser'),
    scores: names('firstScore', 'secondScore'),
    totals: names('losses') && names('wins', 'losses', 'draws'),
    count: names('count'),
    by: names('design'),
    metrics: metrics.join(';') || undefined,
    ignore: names('ignored'),
    ...Object.fromEntries(NAMED_ROLES.map((role) => [role, names(role)])),
  };
}

export const COLUMN_OPTIONS = Object.keys(columnOptions(new FormReader(), []));
