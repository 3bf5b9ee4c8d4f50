import { MemoryStore } from '../store/memory-store.ts';

/** Holds the games and jobs of this process, as the database does for the service. */
export const memory = new MemoryStore();

const registry = new FinalizationRegistry<string>((id) => memory.forget(id));

/** The stored game or job is deleted once the program can no longer reach `holder`. */
export function keepWhileHeld(id: string, holder: object): void {
  registry.register(holder, id);
}
