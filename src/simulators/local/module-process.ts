import { setImmediate } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import type { BatchResult } from '../../contracts/batch.ts';
import { messageOf, Problem, type ProblemData } from '../../problem.ts';
import type { Task } from '../simulator.ts';
import { callEach, type SimulateFunction } from './function.ts';

export type ModuleReply = { result: BatchResult; waits: boolean } | { failure: ProblemData } | { uncaught: string };

// Taken out, so that a module which reads its own arguments finds none.
const [file, label] = process.argv.splice(2);
const reply = (message: ModuleReply): unknown => process.send?.(message);

// Node writes to a parent's pipe asynchronously, and has no public switch for that (nodejs/node issue 6456). All that a
// busy module prints would pile up in its memory, and be lost if it crashed.
for (const stream of [process.stdout, process.stderr])
  (stream as unknown as { _handle: { setBlocking(blocking: boolean): void } })._handle.setBlocking(true);

process.on('uncaughtExceptionMonitor', (error) => reply({ uncaught: messageOf(error) }));

function unusable(detail: string): Problem {
  return new Problem('simulator-failed', detail, { neverRan: true });
}

async function load(): Promise<SimulateFunction> {
  const module = await import(pathToFileURL(file).href).catch((error) => {
    throw unusable(`${label} cannot be loaded: ${messageOf(error).slice(0, 500)}`);
  });
  if (typeof module.default === 'function') return module.default;
  throw unusable(`${label} needs a function as its default export: export default (profile, seed, params) => […].`);
}

let simulate: SimulateFunction | undefined;
let waits = false;

process.on('message', async (task: Task) => {
  try {
    simulate ??= await load();
    const result = await callEach(simulate, task, () => {
      waits = true;
    });
    // A rejection that the module left unhandled ends the process now, and so counts against the batch that caused it.
    await setImmediate();
    reply({ result, waits });
  } catch (error) {
    const problem = error instanceof Problem ? error : new Problem('simulator-failed', messageOf(error));
    reply({ failure: problem.toJSON() });
  }
});
