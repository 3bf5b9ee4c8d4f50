import { parentPort } from 'node:worker_threads';
import { workerData } from 'piscina';
import type { ServiceOptions } from '../service/service.ts';
import { connect } from '../store/database.ts';
import { Store } from '../store/store.ts';
import { serveTasks } from '../threads/task.ts';
import { Engine } from './engine.ts';

const options: ServiceOptions = workerData;

const engine = new Engine(new Store(connect(options.db, 'write')), options, (event) => parentPort?.postMessage(event));

// Should this thread ever die, the one that replaces it takes the jobs up here too.
engine.resume();

export default serveTasks(engine);
