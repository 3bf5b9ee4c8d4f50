import { workerData } from 'piscina';
import { utilitiesCsv } from '../formats/utilities-csv.ts';
import { algorithms } from '../jobs/algorithms.ts';
import { answerJob } from '../jobs/answer.ts';
import type { Forecast } from '../sampling/sampler.ts';
import type { Page, Paging } from '../schemas/common.ts';
import type { Job } from '../schemas/job.ts';
import { connect } from '../store/database.ts';
import { StoreReader } from '../store/reader.ts';
import { loadJobInput, loadSource, locate, type Source, type SourceId } from '../store/source.ts';
import { serveTasks } from '../threads/task.ts';
import { answerQuery, provenanceOf, type QueryName } from './index.ts';
import type { UtilityItem } from './utilities.ts';

const store = new StoreReader(connect(workerData.db, 'read'));

/** Questions come in runs about one table, so the last one read is kept. */
let kept: { key: string; source: Source } | undefined;

function sourceFor(id: SourceId): Source {
  return store.snapshot(() => {
    const { game, job } = locate(store, id);
    const key = job ? `${job.id} ${store.revision('job', job.id)}` : `${game.id} ${store.revision('game', game.id)}`;
    if (kept?.key === key) return kept.source;
    kept = undefined;
    kept = { key, source: loadSource(store, id) };
    return kept.source;
  });
}

interface Question {
  source: SourceId;
  input: Paging & Record<string, unknown>;
}

/** Replies leave as text, so that the event loop does not serialise them. */
const tasks = {
  async query({ name, source, input }: Question & { name: QueryName }): Promise<string> {
    return JSON.stringify(await answerQuery(name, sourceFor(source), input));
  },

  async utilitiesCsv({
    source,
    input,
  }: Question): Promise<{ text: string; next: string | null; jobId?: string; asymptotic: boolean }> {
    const found = sourceFor(source);
    const { items, next } = (await answerQuery('utilities', found, input)) as Page<UtilityItem>;
    return { text: utilitiesCsv(items, input.cursor === undefined), next, ...provenanceOf(found) };
  },

  async answer(jobId: string): Promise<string> {
    const [job, input] = store.snapshot(() => {
      const found = store.job(jobId);
      return [found, loadJobInput(store, found)] as const;
    });
    return JSON.stringify(await answerJob(job, input));
  },

  async forecast(job: Job): Promise<Forecast> {
    return algorithms[job.settings.algorithm].forecast(loadJobInput(store, job, job.settings.continueFrom));
  },
};

export type QueryTasks = typeof tasks;

export default serveTasks(tasks);
