import { move, transferableSymbol, valueSymbol } from 'piscina';
import type { Batch } from '../../contracts/batch.ts';
import type { BuiltinSpec } from '../../schemas/simulator.ts';
import { type Message, serveTasks } from '../../threads/task.ts';
import { collect } from '../collector.ts';
import type { Answered } from '../simulator.ts';
import type { Model } from './builtin.ts';
import { createModel } from './index.ts';

const MODELS_KEPT = 32;
const models = new Map<string, Model>();

interface Simulation {
  spec: BuiltinSpec;
  batch: Batch;
}

function simulate({ spec: plain, batch }: Simulation): Answered {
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

const serve = serveTasks({ simulate });

function buffersOf(record: object): ArrayBufferLike[] {
  return Object.values(record).flatMap((value) => (ArrayBuffer.isView(value) ? [value.buffer] : []));
}

/**
 * The arrays of a batch and of its answer leave with the reply. They have outlived several minor collections by then,
 * so if they stayed, each thread would gather 64 MB of them before it freed any.
 */
export default async function serveAndMove(message: Message): Promise<unknown> {
  const envelope = await serve(message);
  if ('problem' in envelope) return envelope;
  const buffers = [(message.input as Simulation).batch, envelope.value as Answered].flatMap(buffersOf);
  return move({ [transferableSymbol]: [...new Set(buffers)], [valueSymbol]: envelope });
}
