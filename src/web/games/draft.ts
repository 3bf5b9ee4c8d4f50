import type { Call } from '../api/call.ts';
import type { Fault, Refusal } from '../api/errors.ts';
import type { Game } from '../api/types.ts';
import type { Request } from '../forms/form.tsx';
import { ANY, FormReader, POSITIVE, wholeFrom } from '../forms/reader.ts';
import { filledRows } from '../forms/rows.tsx';
import { readStrategies, strategiesText } from './typed-strategies.ts';

export const EMPTY_PLAYER = { name: '', count: '1', strategies: '', distinct: '' };

export const EMPTY_METRIC = { name: '', low: '', high: '' };

export const EMPTY_DESIGN = { name: '', params: '' };

const CHICKEN = `{
  "players": [
    { "name": "row", "strategies": ["yield", "dare"] },
    { "name": "column", "strategies": ["yield", "dare"] }
  ],
  "payoffs": [[[3, 3], [1, 4]], [[4, 1], [0, 0]]]
}`;

export const EMPTY_GAME = {
  name: '',
  /** A kind of simulator, or `json` for a whole request. */
  type: 'http',
  url: '',
  authorization: '',
  /** The name of a local or builtin simulator. */
  simulator: '',
  params: '',
  players: JSON.stringify([EMPTY_PLAYER, EMPTY_PLAYER]),
  metrics: '[]',
  designs: '[]',
  low: '',
  high: '',
  constantSum: '',
  failures: '',
  timeoutSeconds: '',
  json: CHICKEN,
  /** When a game is edited: `keep` its samples, or start `afresh`. */
  samples: 'keep',
};

/** The form of a game, as typed. */
export type Draft = typeof EMPTY_GAME;

/** These may hold secrets, or be too long for a link. */
export const UNSHARED = ['url', 'authorization', 'params', 'designs', 'json'] as const;

export function hasParams(params?: unknown): boolean {
  return Object.keys(params ?? {}).length > 0;
}

export function paramsText(params?: unknown): string {
  return hasParams(params) ? JSON.stringify(params, null, 2) : '';
}

/** A builtin game is fixed by its parameters, and one without a simulator by its file. */
export function isEditable({ simulator }: Game): boolean {
  return simulator !== undefined && simulator.type !== 'builtin';
}

/** The form that edits a game. */
export function draftOf({ name, simulator = {}, players, metrics, range, constantSum, designs = [] }: Game): Draft {
  const ends = (own?: number[]): { low: string; high: string } => ({
    low: String(own?.[0] ?? ''),
    high: String(own?.[1] ?? ''),
  });
  return {
    ...EMPTY_GAME,
    name,
    type: String(simulator.type),
    url: String(simulator.url ?? ''),
    simulator: String(simulator.name ?? ''),
    params: paramsText(simulator.params),
    failures: String(simulator.failures ?? ''),
    timeoutSeconds: String(Number(simulator.timeoutMs) / 1000 || ''),
    players: JSON.stringify(
      players.map((player) => ({
        ...player,
        strategies: strategiesText(player),
        distinct: player.distinct ? 'yes' : '',
      })),
    ),
    metrics: JSON.stringify(metrics.map((metric) => ({ name: metric.name, ...ends(metric.range) }))),
    designs: JSON.stringify(designs.map((design) => ({ name: design.name, params: JSON.stringify(design.params) }))),
    constantSum: String(constantSum ?? ''),
    ...ends(range),
  };
}

function readPlayers(read: FormReader, draft: Draft): object[] {
  const rows = filledRows(draft.players, EMPTY_PLAYER);
  return (rows.length > 0 ? rows : [EMPTY_PLAYER]).map(({ name, count, strategies, distinct }, p) => ({
    name: read.text(`players[${p}].name`, name, 'Name this player.'),
    count: read.number(`players[${p}].count`, count, wholeFrom(1)),
    ...readStrategies(read, `players[${p}].strategies`, strategies),
    distinct: (distinct !== '' && Number(count) > 1) || undefined,
  }));
}

function readMetrics(read: FormReader, draft: Draft): Game['metrics'] | undefined {
  const metrics = filledRows(draft.metrics, EMPTY_METRIC).map(({ name, low, high }, m) => ({
    name: read.text(`metrics[${m}].name`, name, 'Name this metric.') ?? '',
    range: read.range(`metrics[${m}].range`, low, high),
  }));
  return metrics.length > 0 ? metrics : undefined;
}

function readDesigns(read: FormReader, draft: Draft): object[] | undefined {
  const designs = filledRows(draft.designs, EMPTY_DESIGN).map(({ name, params }, d) => ({
    name: read.text(`designs[${d}].name`, name, 'Name this design.'),
    params: read.object(`designs[${d}].params`, params),
  }));
  return designs.length > 0 ? designs : undefined;
}

/** Settings that the form does not show, such as other headers, stay as they are in `old`. */
function readSimulator(read: FormReader, draft: Draft, old?: Game['simulator']): object {
  const { type, authorization } = draft;
  const kept = old?.type === type ? old : undefined;
  // A new version keeps whatever is left out, so parameters are cleared by naming none.
  const params = read.object('simulator.params', draft.params) ?? (hasParams(old?.params) ? {} : undefined);
  if (type === 'builtin') return { type, name: draft.simulator, params };
  const common = { ...kept, type, params, failures: read.text('simulator.failures', draft.failures) };
  if (type === 'external') return common;
  if (type === 'local') return { ...common, name: draft.simulator };
  const url = read.text('simulator.url', draft.url, 'Enter the address at which your simulator answers.');
  if (!kept && url?.includes('[hidden]')) read.refuse('simulator.url', 'Enter the hidden parts of the address again.');
  if (url && !/^https?:\/\/./i.test(url)) read.refuse('simulator.url', 'Start the address with http:// or https://.');
  const others = Object.entries(kept?.headers ?? {}).filter(([header]) => !/^authorization$/i.test(header));
  const seconds = read.number('simulator.timeoutMs', draft.timeoutSeconds, POSITIVE);
  return {
    ...common,
    url,
    timeoutMs: seconds && Math.ceil(1000 * seconds),
    ...(authorization && { headers: { ...Object.fromEntries(others), authorization } }),
  };
}

const START_AFRESH = 'The samples so far cannot be kept with this change. Undo it, or choose “Start afresh” above.';

type Shape = Partial<Pick<Game, 'range' | 'metrics' | 'constantSum'>> & { designs?: object[] };

/** The fields of `base` that the form has cleared. A new version that keeps the samples would silently keep them too. */
function clearedFields(shape: Shape, base: Game): string[] {
  const had = {
    range: base.range !== undefined,
    constantSum: base.constantSum !== undefined,
    metrics: base.metrics.length > 0,
    designs: base.designs !== undefined,
  };
  const whole = (Object.keys(had) as (keyof Shape)[]).filter((field) => had[field] && shape[field] === undefined);
  const ranges = (shape.metrics ?? []).flatMap(({ range }, m) =>
    !range && base.metrics[m]?.range ? `metrics[${m}].range` : [],
  );
  return [...whole, ...ranges];
}

function readGame(read: FormReader, draft: Draft, old?: Game): object {
  const name = read.text('name', draft.name);
  if (draft.type === 'json') {
    const json = read.text('json', draft.json, 'Enter the game.') && read.object('json', draft.json);
    return { ...(json as object), ...(name && { name }) };
  }
  const base = draft.samples === 'keep' ? old : undefined;
  // A game that starts afresh cannot take over the secrets, which the service never shows.
  const simulator = readSimulator(read, draft, base?.simulator);
  const designs = readDesigns(read, draft);
  if (draft.type === 'builtin') return { name: name ?? draft.simulator, simulator, designs };
  const shape = {
    players: readPlayers(read, draft),
    range: read.range('range', draft.low, draft.high),
    metrics: readMetrics(read, draft),
    constantSum: read.number('constantSum', draft.constantSum, ANY),
    designs,
  };
  if (base && read.faults.length === 0)
    for (const field of clearedFields(shape, base)) read.refuse(field, START_AFRESH);
  return { name, extends: base?.id, ...shape, simulator };
}

/** The request that creates the game, or a new version of `old`. */
export function gameRequest(draft: Draft, old?: Game): Request & { shown: Call } {
  const read = new FormReader();
  const json = readGame(read, draft, old);
  const masked = { ...draft, authorization: draft.authorization && 'SECRET' };
  return {
    call: { path: 'games', json },
    faults: read.faults,
    shown: { path: 'games', json: readGame(new FormReader(), masked, old) },
  };
}

/** A fault in the form's terms. One inside typed JSON stands at that field, and says where in the JSON it is. */
export function placeFault({ type }: Draft, { field, message }: Fault, { remedy }: Refusal): Fault {
  if (type === 'json') return { field: 'json', message: `At ${field}: ${message}` };
  const own = field.replace(/^(players\[\d+\])\.(parameters|interval|distinct).*/, '$1.strategies');
  if (remedy === 'start-afresh') return { field: own, message: START_AFRESH };
  const [outer, inner] = field.split('.params.');
  return inner ? { field: `${outer}.params`, message: `At ${inner}: ${message}` } : { field: own, message };
}
