import { inCriticalSection } from '../threads/critical-section.ts';
import { connect } from './database.ts';
import { StoreReader } from './reader.ts';

/**
 * How a thread that may be ended reads the database. Each read sees one state of it, and is never cut short:
 * better-sqlite3 aborts the whole process if a thread is ended while it reports an error. It connects on first use, so
 * that a failure is a task's: a thread that fails to load answers none.
 */
export function threadReader(file: string): <T>(read: (store: StoreReader) => T) => T {
  let connected: StoreReader | undefined;
  return (read) =>
    inCriticalSection(() => {
      connected ??= new StoreReader(connect(file, 'read'));
      const store = connected;
      return store.snapshot(() => read(store));
    });
}
