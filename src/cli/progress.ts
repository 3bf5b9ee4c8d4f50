import { SingleBar } from 'cli-progress';
import type { JobReply } from '../schemas/job.ts';
import { bound, count, duration, printable } from './text.ts';

export interface Progress {
  update(job: JobReply): void;
  stop(): void;
}

/** A bar on stderr if that is a terminal. Anywhere else, only its warnings and what it waits for are written, once. */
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
  const warned = new Set<string>();
  function say(text: string, fraction: number): void {
    bar.stop();
    console.error(printable(text));
    bar.start(1, fraction, { details: 'waiting' });
  }
  return {
    update({ queries, achievedEpsilon, notice, warnings, status, progress: { fraction, etaSeconds } }) {
      if (notice && notice !== said) say(notice, fraction);
      said = notice;
      for (const warning of status === 'running' ? warnings : []) {
        if (!warned.has(warning)) say(`Warning: ${warning}`, fraction);
        warned.add(warning);
      }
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
