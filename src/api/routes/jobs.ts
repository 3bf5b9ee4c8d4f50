import { Readable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { z } from 'zod';
import type { Forecast } from '../../contracts/forecast.ts';
import { answerReply } from '../../core/answer-reply.ts';
import { jobReply, jobRequest } from '../../core/job-schemas.ts';
import { planJob } from '../../core/new-job.ts';
import { historyOf } from '../../core/replies.ts';
import { samplesCsv } from '../../formats/samples-csv.ts';
import { goalListing, listGoals } from '../../goals/describe.ts';
import { Problem } from '../../problem.ts';
import { flag, list, numeric, paging } from '../../schemas/common.ts';
import { forecastReply, jobStatus, round } from '../../schemas/job.ts';
import { problemReply } from '../../schemas/problem-reply.ts';
import type { Service } from '../../service/service.ts';
import { toProblem } from '../../system-errors.ts';
import { sendEvents } from '../events.ts';
import { HTTP_HINTS } from '../hints.ts';
import { sendList } from '../list.ts';
import { whileWanted } from '../signals.ts';
import { type App, content, idParams, problems } from '../types.ts';

const tags = ['jobs'];

const wait = numeric(z.number().min(0).max(60))
  .default(0)
  .describe('Hold the reply for up to this many seconds, until the job ends.');

export function jobRoutes(app: App, service: Service): void {
  const { store, engine } = service;

  app.get(
    '/v1/goals',
    {
      schema: {
        summary: 'List the goals that a job may have',
        tags,
        response: { 200: list(goalListing), ...problems },
      },
    },
    () => ({ items: listGoals(), next: null }),
  );

  app.post(
    '/v1/jobs',
    {
      schema: {
        summary: 'Start a job, or forecast its cost',
        tags,
        querystring: z.strictObject({
          dryRun: flag.default(false).describe('Start nothing, and return a forecast.'),
          wait,
        }),
        body: jobRequest,
        response: { 200: forecastReply, 202: jobReply, ...problems },
      },
    },
    async ({ body: { gameId, ...options }, query }, reply) => {
      const job = planJob(store, gameId, options);
      if (query.dryRun) {
        const signal = whileWanted(reply);
        const forecast = (): Promise<Forecast> => service.queries.run('forecast', job, signal);
        return options.continueFrom ? service.solve(signal, forecast) : forecast();
      }
      await engine.run('addJob', job);
      const latest = query.wait > 0 ? await service.wait(job.id, whileWanted(reply, query.wait)) : job;
      return reply.code(202).header('location', `/v1/jobs/${job.id}`).send(service.describe(latest, HTTP_HINTS));
    },
  );

  app.get(
    '/v1/jobs',
    {
      schema: {
        summary: 'List the jobs, oldest first',
        tags,
        querystring: z.strictObject({ ...paging, gameId: z.string().optional(), status: jobStatus.optional() }),
        response: { 200: list(jobReply), ...problems },
      },
    },
    ({ query }, reply) =>
      sendList(reply, query, (page) =>
        store.snapshot(() => {
          const { items, next } = store.jobs(page, query);
          return { items: items.map((job) => service.describe(job, HTTP_HINTS)), next };
        }),
      ),
  );

  app.get(
    '/v1/jobs/:id',
    {
      schema: {
        summary: 'Read a job, or wait for it',
        tags,
        params: idParams,
        querystring: z.strictObject({ wait }),
        response: { 200: jobReply, ...problems },
      },
    },
    async ({ params, query }, reply) =>
      service.describe(
        query.wait > 0 ? await service.wait(params.id, whileWanted(reply, query.wait)) : store.job(params.id),
        HTTP_HINTS,
      ),
  );

  app.post(
    '/v1/jobs/:id/cancel',
    {
      schema: {
        summary: 'Stop a job and keep its samples',
        tags,
        params: idParams,
        response: { 200: jobReply, ...problems },
      },
    },
    async ({ params }) => {
      await engine.run('cancel', params.id);
      return service.describe(store.job(params.id), HTTP_HINTS);
    },
  );

  app.delete(
    '/v1/jobs/:id',
    {
      schema: {
        summary: 'Delete a job and its samples',
        tags,
        params: idParams,
        response: { 204: z.undefined(), ...problems },
      },
    },
    async ({ params }, reply) => {
      await engine.run('deleteJob', params.id);
      return reply.code(204).send(undefined);
    },
  );

  resultRoutes(app, service);
}

function resultRoutes(app: App, service: Service): void {
  const { store } = service;

  app.get(
    '/v1/jobs/:id/answer',
    {
      schema: {
        summary: "The answer to the job's goal, or the best so far",
        tags,
        params: idParams,
        querystring: z.strictObject({
          ...paging,
          limit: paging.limit.unwrap().optional().describe('The most items on a page.'),
          design: z.string().optional().describe('In a game with designs: the answer in this one alone.'),
        }),
        response: { 200: answerReply, ...problems },
      },
    },
    async ({ params, query: { limit = Infinity, cursor, design } }, reply) => {
      const json = await service.queries.run(
        'answer',
        { jobId: params.id, request: { limit, cursor, design } },
        whileWanted(reply),
      );
      return reply.type('application/json').send(json as never);
    },
  );

  app.get(
    '/v1/jobs/:id/history',
    {
      schema: {
        summary: "The job's rounds",
        tags,
        params: idParams,
        querystring: z.strictObject(paging),
        response: { 200: list(round), ...problems },
      },
    },
    ({ params, query }, reply) => sendList(reply, query, (page) => historyOf(store, params.id, page)),
  );

  app.get(
    '/v1/jobs/:id/events',
    {
      schema: {
        summary: 'Server-sent events: the job at each change, until it ends',
        tags,
        params: idParams,
        response: { 200: content('text/event-stream'), ...problems },
      },
    },
    ({ params }, reply) => {
      const { id } = store.job(params.id);
      const signal = whileWanted(reply);
      async function* events(): AsyncGenerator<string> {
        try {
          for await (const job of service.watch(id, signal))
            yield `data: ${JSON.stringify(service.describe(job, HTTP_HINTS))}\n\n`;
        } catch (error) {
          const problem = toProblem(error);
          if (!problem) throw error;
          yield `event: problem\ndata: ${JSON.stringify(problemReply(problem.toJSON(), HTTP_HINTS))}\n\n`;
        }
      }
      return sendEvents(reply, events());
    },
  );

  app.get(
    '/v1/jobs/:id/samples',
    {
      schema: {
        summary: 'Every sample of a job with keepSamples, as CSV',
        tags,
        params: idParams,
        response: { 200: content('text/csv'), ...problems },
      },
    },
    ({ params }, reply) => {
      const { id, gameId, settings } = store.job(params.id);
      if (!settings.keepSamples)
        throw new Problem('conflict', 'keepSamples: this job kept only summaries. Start one with "keepSamples": true.');
      async function* pieces(): AsyncGenerator<string> {
        for (const text of samplesCsv(store.game(gameId), settings.seed, store.samples(id)))
          yield await setImmediate(text);
      }
      return reply.type('text/csv; charset=utf-8').send(Readable.from(pieces(), { highWaterMark: 1 }));
    },
  );
}
