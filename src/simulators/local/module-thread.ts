import { pathToFileURL } from 'node:url';
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { messageOf } from '../../problem.ts';
import type { BatchResult } from '../../sampling/sampler.ts';
import type { Task } from '../simulator.ts';
import { callEach, type SimulateFunction } from './function.ts';
import { MOST_OUTPUT } from './output.ts';

export type ThreadMessage = { result: BatchResult; waits: boolean } | { failure: string } | { output: string };

const { file, label }: { file: string; label: string } = workerData;
const port = parentPort as MessagePort;
const post = (message: ThreadMessage): void => port.postMessage(message);

// A thread's own streams keep all that is written while it is busy, so a loop that prints would fill the memory.
let printed = 0;
for (const stream of [process.stdout, process.stderr]) {
  stream.write = (chunk: string | Uint8Array, ...rest: unknown[]): boolean => {
    if (printed < MOST_OUTPUT) post({ output: Buffer.from(chunk.slice(0, MOST_OUTPUT)).toString() });
    printed += chunk.length;
    const done = rest.at(-1);
    if (typeof done === 'function') done();
    return true;
  };
}

async function load(): Promise<SimulateFunction> {
  const module = await import(pathToFileURL(file).href).catch((error) => {
    throw new Error(`${label} cannot be loaded: ${messageOf(error).slice(0, 500)}`);
  });
  if (typeof module.default === 'function') return module.default;
  throw new Error(`${label} needs a function as its default export: export default (profile, seed, params) => […].`);
}

let simulate: SimulateFunction | undefined;
let waits = false;

port.on('message', async (task: Task) => {
  try {
    simulate ??= await load();
    const result = await callEach(simulate, task, () => {
      waits = true;
    });
    post({ result, waits });
  } catch (error) {
    post({ failure: messageOf(error) });
  }
});
