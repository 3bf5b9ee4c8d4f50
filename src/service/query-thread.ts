import { workerData } from 'piscina';
import { z } from 'zod';
import type { Forecast } from '../contracts/forecast.ts';
import type { JobInput } from '../contracts/job-input.ts';
import { answerJob } from '../core/answer.ts';
import { forecastJob } from '../core/forecast.ts';
import { loadJobInput, loadSource, locate, type SourceId } from '../core/source.ts';
import { readBody } from '../formats/request-body.ts';
import { utilitiesCsv } from '../formats/utilities-csv.ts';
import { algorithmOf } from '../methods/choose.ts';
import { answerQuery, provenanceOf, type QueryName, queries, readsOnlyPlayed } from '../queries/index.ts';
import type { Query } from '../queries/query.ts';
import { type DesignSources, inOneDesign, type Source, serves } from '../queries/source.ts';
import type { UtilityItem } from '../queries/utilities.ts';
import { STATE } from '../samples/job-state.ts';
import type { AnswerRequest } from '../samples/method.ts';
import { type Page, type Paging, parse } from '../schemas/common.ts';
import type { Game } from '../schemas/game.ts';
import type { Job } from '../schemas/job.ts';
import type { StoreReader } from '../store/reader.ts';
import { threadReader } from '../store/thread-reader.ts';
import { serveTasks } from '../threads/task.ts';

/** Each value of a body may be a mistake to be recorded, so this bounds the memory of its check. */
const MOST_BODY_VALUES = 2_000_000;

/** A forecast that has taken this long leaves out its close guess. */
const FORECAST_MS = 10_000;

const read = threadReader(workerData.db);

/** Questions come in runs about one table, so the last one read is kept. */
let kept: { key: string; source: Source | DesignSources } | undefined;

function keptSource(store: StoreReader, id: SourceId, playedOnly = false): Source | DesignSources {
  const { game, job } = locate(store, id);
  const key = job ? `${job.id} ${store.revision('job', job.id)}` : `${game.id} ${store.revision('game', game.id)}`;
  if (kept?.key === key && serves(kept.source, playedOnly)) return kept.source;
  kept = undefined;
  kept = { key, source: loadSource(store, id, playedOnly) };
  return kept.source;
}

const sourceFor = (id: SourceId, playedOnly?: boolean): Source | DesignSources =>
  read((store) => keptSource(store, id, playedOnly));

/** A table job's answer shares its table with the queries. */
function answerInput(store: StoreReader, job: Job): JobInput & { game: Game } {
  const { id, settings } = job;
  const game = store.game(job.gameId);
  if (game.designs || !algorithmOf(settings).answersFromTable) return loadJobInput(store, job);
  const state = store.blockSource('job', id).get(STATE);
  const { table } = inOneDesign(keptSource(store, { jobId: id }));
  return { id, game, settings, saved: new Map(state && [[STATE, state]]), opened: table };
}

interface QueryTask {
  source: SourceId;
  input: Paging & Record<string, unknown>;
}

/** Replies leave as text, so that the event loop does not serialise them. */
const tasks = {
  async query({ name, source, input, body }: QueryTask & { name: QueryName; body?: Uint8Array }): Promise<string> {
    const shape = (queries[name] as Query).body;
    const fields = shape && parse(z.strictObject(shape), readBody(body, MOST_BODY_VALUES), 'body');
    return JSON.stringify(
      await answerQuery(name, sourceFor(source, readsOnlyPlayed(name, input)), { ...input, ...fields }),
    );
  },

  async utilitiesCsv({
    source,
    input,
  }: QueryTask): Promise<{ text: string; next: string | null; jobId?: string; asymptotic: boolean; refuted?: string }> {
    const found = sourceFor(source);
    const { items, next } = (await answerQuery('utilities', found, input)) as Page<UtilityItem>;
    const text = utilitiesCsv(items, input.cursor === undefined, input.design as string | undefined);
    return { text, next, ...provenanceOf(found) };
  },

  async answer({ jobId, request }: { jobId: string; request: AnswerRequest }): Promise<string> {
    const [job, input] = read((store) => {
      const found = store.job(jobId);
      return [found, answerInput(store, found)] as const;
    });
    return JSON.stringify(await answerJob(job, input, request));
  },

  async forecast(job: Job): Promise<Forecast> {
    const { continueFrom } = job.settings;
    const [input, continued] = read(
      (store) => [loadJobInput(store, job, continueFrom), continueFrom ? store.job(continueFrom) : undefined] as const,
    );
    const end = performance.now() + FORECAST_MS;
    return forecastJob({ ...input, expired: () => performance.now() > end }, continued);
  },
};

export type QueryTasks = typeof tasks;

export default serveTasks(tasks);
