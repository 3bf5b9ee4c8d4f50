import type { Batch } from '../../sampler/sampler.ts';
import type { BuiltinSpec } from '../../schemas/simulator.ts';
import { serveTasks } from '../../threads/task.ts';
import { collect } from '../collector.ts';
import type { Answered } from '../simulator.ts';
import type { Model } from './builtin.ts';
import { createModel } from './index.ts';

const MODELS_KEPT = 32;
const models = new Map<string, Model>();

function simulate({ spec: plain, batch }: { spec: BuiltinSpec; batch: Batch }): Answered {
  const spec = { ...plain, params: { ...plain.params, ...batch.params } };
  const key = JSON.stringify(spec);
  const model = models.get(key) ?? createModel(spec).model;
  if (models.size >= MODELS_KEPT) models.clear();
  models.set(key, model);
  // Timed here, since on a busy machine the way to this thread and back would pass for work, and shrink the batches.
  const started = performance.now();
  const result = collect(model, batch, model.draw);
  return { ...result, workSeconds: (performance.now() - started) / 1000 };
}

export type BuiltinTasks = { simulate: typeof simulate };

export default serveTasks({ simulate });
