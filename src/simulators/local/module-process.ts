import { pathToFileURL } from 'node:url';
import { messageOf } from '../../problem.ts';
import type { BatchResult } from '../../sampling/sampler.ts';
import type { Task } from '../simulator.ts';
import { callEach, type SimulateFunction } from './function.ts';

export type ModuleReply = { result: BatchResult; waits: boolean } | { failure: string };

// Taken out, so that a module which reads its own arguments finds none.
const [file, label] = process.argv.splice(2);
const reply = (message: ModuleReply): unknown => process.send?.(message);

async function load(): Promise<SimulateFunction> {
  const module = await import(pathToFileURL(file).href).catch((error) => {
    throw new Error(`${label} cannot be loaded: ${messageOf(error).slice(0, 500)}`);
  });
  if (typeof module.default === 'function') return module.default;
  throw new Error(`${label} needs a function as its default export: export default (profile, seed, params) => […].`);
}

let simulate: SimulateFunction | undefined;
let waits = false;

process.on('message', async (task: Task) => {
  try {
    simulate ??= await load();
    const result = await callEach(simulate, task, () => {
      waits = true;
    });
    reply({ result, waits });
  } catch (error) {
    reply({ failure: messageOf(error) });
  }
});
