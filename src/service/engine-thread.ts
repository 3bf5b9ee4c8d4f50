import { parentPort } from 'node:worker_threads';
import { workerData } from 'piscina';
import { connect } from '../store/database.ts';
import { Store } from '../store/store.ts';
import { serveTasks } from '../threads/task.ts';
import { type CrashMemory, CrashTracker } from './crash-tracker.ts';
import { Engine } from './engine.ts';
import type { ServiceOptions } from './service.ts';

const { options, crashMemory }: { options: ServiceOptions; crashMemory: CrashMemory } = workerData;

const store = new Store(connect(options.db, 'write'));
const engine = new Engine(store, options, new CrashTracker(crashMemory), (event) => parentPort?.postMessage(event));

// Should this thread die, the next takes the jobs up here too. Piscina replaces only a thread that finished loading.
setImmediate(() => engine.resume());

export default serveTasks(engine);
