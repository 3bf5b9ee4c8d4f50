import { SingleBar } from 'cli-progress';
import type { JobReply } from '../schemas/job.ts';
import { bound, count, duration, printable } from './text.ts';

export interface Progress {
  update(job: JobReply): void;
  stop(): void;
}

/** A bar on stderr if that is a terminal. Anywhere else, only what the job waits for is written, once. */
export function showProgress(): Progress {
  const bar = new SingleBar({
    format: '{bar} {percentage}%  {details}',
    barsize: 20,
    barCompleteChar: '█',
    barIncompleteChar: '░',
    clearOnComplete: true,
    linewrap: true,
  });
  bar.start(1, 0, { details: 'starting' });
  let said: string | undefined;
  return {
    update({ queries, achievedEpsilon, notice, progress: { fraction, etaSeconds } }) {
      if (notice && notice !== said) {
        bar.stop();
        console.error(printable(notice));
        bar.start(1, fraction, { details: 'waiting' });
      }
      said = notice;
      const details = [
        count(queries, 'query', 'queries'),
        achievedEpsilon !== null && `ε ${bound(achievedEpsilon, 'upper')}`,
        etaSeconds && `about ${duration(etaSeconds)} left`,
      ];
      bar.update(fraction, { details: details.filter(Boolean).join(', ') });
    },
    stop: () => bar.stop(),
  };
}
