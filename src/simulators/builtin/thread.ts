import type { Batch, BatchResult } from '../../sampler/sampler.ts';
import type { BuiltinSpec } from '../../schemas/simulator.ts';
import { serveTasks } from '../../threads/task.ts';
import { collect } from '../collector.ts';
import type { Model } from './builtin.ts';
import { createModel } from './index.ts';

const MODELS_KEPT = 32;
const models = new Map<string, Model>();

function simulate({ spec: plain, batch }: { spec: BuiltinSpec; batch: Batch }): BatchResult {
  const spec = { ...plain, params: { ...plain.params, ...batch.params } };
  const key = JSON.stringify(spec);
  const model = models.get(key) ?? createModel(spec).model;
  if (models.size >= MODELS_KEPT) models.clear();
  models.set(key, model);
  return collect(model, batch, model.draw);
}

export type BuiltinTasks = { simulate: typeof simulate };

export default serveTasks({ simulate });
