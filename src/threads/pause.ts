import { setImmediate } from 'node:timers/promises';

const SLICE_MS = 10;

/** A Pause that gives the event loop a turn whenever its caller has held it for a slice. */
export function timeSlices(): () => Promise<void> | undefined {
  let since = performance.now();
  return () => {
    if (performance.now() - since < SLICE_MS) return undefined;
    return setImmediate().then(() => {
      since = performance.now();
    });
  };
}
