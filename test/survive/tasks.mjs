import { threadId, workerData } from 'node:worker_threads';
import { threadReader } from '../../dist/store/thread-reader.js';
import { serveTasks } from '../../dist/threads/task.js';

const read = threadReader(workerData.db);

export default serveTasks({
  echo: (value) => value,
  threadId: () => threadId,
  spin() {
    for (;;);
  },
  /** The database has no tables, so each read fails. */
  misread() {
    for (;;) {
      try {
        read((store) => store.game('any'));
      } catch (error) {
        if (error.code !== 'SQLITE_ERROR') throw error;
      }
      for (const until = performance.now() + 0.05; performance.now() < until; );
    }
  },
});
