import { parentPort } from 'node:worker_threads';
import { workerData } from 'piscina';
import { messageOf, Problem } from '../problem.ts';
import { connect } from '../store/database.ts';
import { Store } from '../store/store.ts';
import { serveTasks } from '../threads/task.ts';
import { type CrashMemory, CrashTracker } from './crash-tracker.ts';
import { Engine } from './engine.ts';
import type { ServiceOptions } from './service.ts';

const { options, crashMemory }: { options: ServiceOptions; crashMemory: CrashMemory } = workerData;

function start(): Engine {
  const store = new Store(connect(options.db, 'write'));
  const engine = new Engine(store, options, new CrashTracker(crashMemory), (event) => parentPort?.postMessage(event));
  // Should this thread die, the next takes the jobs up here too.
  setImmediate(() => engine.resume());
  return engine;
}

/** Piscina neither replaces a thread that fails to load nor fails its tasks. So this one loads, and fails each task. */
function serve(): ReturnType<typeof serveTasks> {
  try {
    return serveTasks(start());
  } catch (error) {
    const problem = new Problem('unavailable', `Cannot use the database ${options.db}. ${messageOf(error)}`);
    return async () => ({ problem: problem.toJSON() });
  }
}

export default serve();
