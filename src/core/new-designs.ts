import { isDeepStrictEqual } from 'node:util';
import type { Design, GameShape, Range } from '../game/game.ts';
import { listNames, Problem, spoilsSamples } from '../problem.ts';
import type { Game, GameRequest } from '../schemas/game.ts';
import type { BuiltinSpec } from '../schemas/simulator.ts';
import { createModel } from '../simulators/builtin/index.ts';

type Posted = GameRequest['designs'];

export function newDesigns(posted: Posted): Design[] | undefined {
  return posted?.map(({ name, params = {} }) => ({ name, params }));
}

/** The designs of a game that extends `base`. The old ones stay as they were, since their samples are kept. */
export function extendDesigns(posted: Posted, base: Game): Design[] | undefined {
  const listed = newDesigns(posted);
  if (!listed) return base.designs;
  const old = new Map(base.designs?.map((design) => [design.name, design]));
  const lost = [...old.keys()].filter((name) => !listed.some((design) => design.name === name));
  if (lost.length > 0) throw spoilsSamples(`designs: list the old designs too. Missing: ${listNames(lost)}.`);
  return listed.map((design, k) => {
    const kept = old.get(design.name);
    if (!kept) return { ...design, generation: base.ancestors.length + 1 };
    if (isDeepStrictEqual(kept.params, design.params)) return kept;
    throw spoilsSamples(
      `designs[${k}].params: an old design keeps its params. To try others, add a design with another name.`,
    );
  });
}

function covering(a: Range | undefined, b: Range | undefined): Range | undefined {
  return a && b && [Math.min(a[0], b[0]), Math.max(a[1], b[1])];
}

/** The shape of a builtin game with designs. They must agree on the players, and the ranges cover them all. */
export function builtinWithDesigns(spec: BuiltinSpec, designs: Design[]): GameShape {
  const models = designs.map(({ params }) => createModel({ ...spec, params: { ...spec.params, ...params } }).model);
  const [{ players, metrics, constantSum }] = models;
  const odd = models.findIndex((model) => !isDeepStrictEqual(model.players, players));
  if (odd >= 0) {
    throw new Problem(
      'invalid',
      `designs[${odd}].params: they change the players or their strategies, which all designs share. Post another game for it.`,
    );
  }
  return {
    players,
    designs,
    range: models.map(({ range }): Range | undefined => range).reduce(covering),
    metrics: metrics.map(({ name }, m) => ({
      name,
      range: models.map((model) => model.metrics[m].range).reduce(covering),
    })),
    constantSum: models.every((model) => model.constantSum === constantSum) ? constantSum : undefined,
  };
}
