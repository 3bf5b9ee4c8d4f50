import { Readable } from 'node:stream';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import type { SourceId } from '../../core/source.ts';
import { commonParams, provenance, type QueryName, queries } from '../../queries/index.ts';
import type { Query } from '../../queries/query.ts';
import type { Paging } from '../../schemas/common.ts';
import type { Service } from '../../service/service.ts';
import { whileWanted } from '../signals.ts';
import { type App, idParams, problems } from '../types.ts';
import { validateAllButBody } from '../validation.ts';

const CSV_PAGE = 20_000;

/** These read the table once. Any other query is a solver, as are mixed and correlated equilibria. */
const SCANS: QueryName[] = ['utilities', 'regret', 'welfare', 'anarchy'];

type Input = Paging & Record<string, unknown>;

/** Serves every query under both a game and a job. */
export function queryRoutes(app: App, service: Service): void {
  for (const [name, query] of Object.entries(queries) as [QueryName, Query][]) {
    const schema = {
      summary: query.summary,
      tags: ['queries'],
      params: idParams,
      querystring: z.strictObject({ ...commonParams, ...query.params }),
      ...(query.body && { body: z.strictObject(query.body) }),
      response: { 200: provenance.extend(query.reply), ...problems },
    };
    for (const owner of ['games', 'jobs']) {
      app.route({
        method: query.body ? 'POST' : 'GET',
        url: `/v1/${owner}/:id/${name}`,
        schema,
        bodyLimit: 16 * 2 ** 20,
        validatorCompiler: validateAllButBody,
        async handler(request, reply: FastifyReply) {
          const { id } = request.params;
          const source = owner === 'games' ? { gameId: id } : { jobId: id };
          const input: Input = { ...request.query };
          if (input.format === 'csv') return sendCsv(service, source, input, reply);
          const signal = whileWanted(reply);
          const body = request.body as Uint8Array | undefined;
          const run = (): Promise<string> => service.queries.run('query', { name, source, input, body }, signal);
          const json = await (SCANS.includes(name) || input.concept === 'pure' ? run() : service.solve(signal, run));
          return reply.type('application/json').send(json);
        },
      });
    }
  }
}

async function sendCsv(service: Service, source: SourceId, input: Input, reply: FastifyReply): Promise<FastifyReply> {
  const signal = whileWanted(reply);
  const first = await service.queries.run(
    'utilitiesCsv',
    { source, input: { ...input, limit: CSV_PAGE, cursor: undefined } },
    signal,
  );
  // Every page comes from the job that gave the first, even if a newer one succeeds meanwhile.
  const same = first.jobId ? { jobId: first.jobId } : source;
  async function* pages(): AsyncGenerator<string> {
    let page = first;
    yield page.text;
    while (page.next !== null) {
      page = await service.queries.run(
        'utilitiesCsv',
        { source: same, input: { ...input, limit: CSV_PAGE, cursor: page.next } },
        signal,
      );
      yield page.text;
    }
  }
  reply.type('text/csv; charset=utf-8').header('x-asymptotic', String(first.asymptotic));
  if (first.refuted) reply.header('x-refuted', 'true');
  return reply.send(Readable.from(pages(), { highWaterMark: 1 }));
}
