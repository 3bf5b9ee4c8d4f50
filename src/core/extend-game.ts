import { isDeepStrictEqual } from 'node:util';
import { isInBox, sidesOf } from '../game/box.ts';
import type { GameShape, Metric, Player, Range } from '../game/game.ts';
import { listNames, Problem, spoilsSamples } from '../problem.ts';
import type { Game, GameRequest } from '../schemas/game.ts';
import type { SimulatorSpec } from '../schemas/simulator.ts';
import { kindOf } from '../simulators/kinds.ts';
import { extendDesigns } from './new-designs.ts';
import { excludes } from './refutation.ts';

/** A game may be extended by whatever leaves its samples valid: more strategies, wider ranges, a moved simulator. */

function requireSameNames(field: string, listed: { name: string }[], old: { name: string }[]): void {
  const [names, oldNames] = [listed, old].map((items) => items.map(({ name }) => name));
  if (isDeepStrictEqual(names, oldNames)) return;
  const expected = listNames(oldNames) || 'it has none';
  throw spoilsSamples(`${field}: list the ${field} of the old game, in their order: ${expected}.`);
}

function describeKind({ interval, parameters }: Player): string {
  if (parameters) return `the parameters ${listNames(Object.keys(parameters))}, in that order`;
  return interval ? 'an interval' : 'a list or a grid';
}

/** A box may widen, so that every point that was tried is still a strategy. */
function checkBox(field: string, player: Player, old: Player): void {
  if (describeKind(player) !== describeKind(old)) throw spoilsSamples(`${field}: must keep ${describeKind(old)}.`);
  const corners = [0, 1].map((end) => sidesOf(old).map((side) => side[end]));
  if (corners.every((corner) => isInBox(player, corner))) return;
  const contained = JSON.stringify(old.parameters ?? old.interval);
  throw spoilsSamples(
    `${field}: must contain the old ${contained}. To narrow it, create a new game, and give its job a \`start\`.`,
  );
}

function checkPlayers(listed: Player[], old: Player[]): void {
  requireSameNames('players', listed, old);
  for (const [p, { count, strategies, numeric }] of listed.entries()) {
    checkBox(`players[${p}]`, listed[p], old[p]);
    if (Boolean(numeric) !== Boolean(old[p].numeric)) {
      throw spoilsSamples(`players[${p}].strategies: must stay ${old[p].numeric ? 'numbers' : 'names'}.`);
    }
    if (count !== old[p].count) throw spoilsSamples(`players[${p}].count: must stay ${old[p].count}.`);
    const kept = new Set(strategies);
    const lost = old[p].strategies.filter((name) => !kept.has(name));
    if (lost.length === 0) continue;
    throw spoilsSamples(`players[${p}].strategies: list the old strategies too. Missing: ${listNames(lost)}.`);
  }
}

function checkRange(field: string, range: Range | undefined, old: Range | undefined): void {
  if (!range || (old && range[0] <= old[0] && old[1] <= range[1])) return;
  const cause = old
    ? `must contain the old range, [${old.join(', ')}]`
    : 'the old game has none, so its samples were never checked against one';
  throw spoilsSamples(`${field}: ${cause}. For a narrower range, create a new game and start afresh.`);
}

function widenedMetrics(listed: Metric[], old: Metric[]): Metric[] {
  requireSameNames('metrics', listed, old);
  return listed.map(({ name, range }, m) => {
    checkRange(`metrics[${m}].range`, range, old[m].range);
    return range ? { name, range } : old[m];
  });
}

/** The new simulator, with the old one's `params` if it names none, and its secrets where it repeats their masks. */
function replacedSimulator(spec: SimulatorSpec, old: SimulatorSpec): SimulatorSpec {
  if (spec.type === 'builtin') {
    throw new Problem('invalid', 'simulator: a builtin brings its own game, and cannot extend another.');
  }
  const unmasked = spec.type === old.type ? (kindOf(spec).restoreSecrets?.(spec, old) ?? spec) : spec;
  return spec.params || !old.params ? unmasked : { ...unmasked, params: old.params };
}

/** What a game that extends `base` consists of. */
export function extension(
  request: GameRequest,
  base: Game,
): { shape: GameShape } & Pick<Game, 'simulator' | 'ancestors' | 'disproof'> {
  if (!base.simulator || base.simulator.type === 'builtin') {
    const kind = base.simulator ? 'builtin' : base.kind;
    const detail = `extends: only a game with a simulator of your own can be extended, and this one is ${kind}.`;
    throw new Problem('invalid', detail);
  }
  if (request.payoffs) throw new Problem('invalid', 'payoffs: an extended game has a simulator. Leave them out.');
  if (request.constantSum !== undefined && request.constantSum !== base.constantSum) {
    throw spoilsSamples('constantSum: an extended game keeps that of the old one. Leave it out.');
  }
  const { players = base.players, range = base.range, metrics = base.metrics } = request;
  checkPlayers(players, base.players);
  checkRange('range', range, base.range);
  const designs = extendDesigns(request.designs, base);
  const shape = { ...base, players, range, metrics: widenedMetrics(metrics, base.metrics), designs };
  const { disproof } = base;
  // Naming a simulator says that it is mended. That is taken on trust only where the query cannot be asked again.
  const stands = disproof && excludes(shape, disproof.outlier) && (disproof.checkable || !request.simulator);
  return {
    shape,
    simulator: request.simulator ? replacedSimulator(request.simulator, base.simulator) : base.simulator,
    ancestors: [base.id, ...base.ancestors],
    disproof: stands ? disproof : undefined,
  };
}
