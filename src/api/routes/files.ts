import type { ZodTypeProvider } from 'fastify-type-provider-zod';
import { z } from 'zod';
import { describeGame } from '../../core/replies.ts';
import { exportOptions, importOptions, observationOptions } from '../../formats/options.ts';
import { previewReply } from '../../formats/preview.ts';
import { gameReply } from '../../schemas/game.ts';
import type { Service } from '../../service/service.ts';
import type { Transfers } from '../../service/transfers.ts';
import { type App, content, idParams, problems } from '../types.ts';
import { uploadOf } from '../upload.ts';
import { withPayoffs } from './games.ts';

const tags = ['files'];
const consumes = ['application/octet-stream'];
const body = z.any().meta({ type: 'string', format: 'binary', description: 'The file, with any content type.' });

const idempotency = z.looseObject({
  'idempotency-key': z
    .string()
    .min(1)
    .max(255)
    .optional()
    .describe('A file that is sent again under one key counts once.'),
});

const EXPORTS = {
  nfg: { type: 'text/plain; charset=utf-8', extension: 'nfg' },
  gameanalysis: { type: 'application/json', extension: 'json' },
};

export async function fileRoutes(app: App, service: Service, transfers: Transfers): Promise<void> {
  await app.register(async (instance) => {
    const scope = instance.withTypeProvider<ZodTypeProvider>();
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser('*', async () => undefined);
    // Fastify refuses a malformed content type before any parser sees it.
    scope.addHook('onRequest', async ({ raw }) => void delete raw.headers['content-type']);

    scope.post(
      '/v1/games/import',
      {
        schema: {
          summary: 'Create a game from a file',
          tags,
          consumes,
          body,
          querystring: importOptions,
          response: { 201: gameReply, ...problems },
        },
      },
      async ({ query }, reply) => {
        const game = await transfers.importGame(uploadOf(reply, query.format), query);
        return reply.code(201).header('location', `/v1/games/${game.id}`).send(withPayoffs(service, game));
      },
    );

    scope.post(
      '/v1/games/preview',
      {
        schema: {
          summary: 'Show how a file would be imported',
          description: 'It stores nothing, and answers 200 also for a file that an import would refuse.',
          tags,
          consumes,
          body,
          querystring: importOptions,
          response: { 200: previewReply, ...problems },
        },
      },
      ({ query }, reply) => transfers.previewFile(uploadOf(reply, query.format), query),
    );

    scope.post(
      '/v1/games/:id/observations',
      {
        schema: {
          summary: 'Add samples to a game that was imported from samples',
          tags,
          consumes,
          body,
          params: idParams,
          querystring: observationOptions,
          headers: idempotency,
          response: { 200: gameReply, ...problems },
        },
      },
      async ({ params, query, headers }, reply) => {
        const { id } = service.store.game(params.id);
        const settings = { ...query, idempotencyKey: headers['idempotency-key'] };
        return describeGame(await transfers.addObservations(id, uploadOf(reply, query.format), settings));
      },
    );
  });

  app.get(
    '/v1/games/:id/export',
    {
      schema: {
        summary: "Write a game's payoffs or estimates as a file",
        tags,
        params: idParams,
        querystring: exportOptions,
        response: {
          200: {
            content: { ...content('text/plain').content, ...content('application/json', z.looseObject({})).content },
          },
          ...problems,
        },
      },
    },
    async ({ params, query }, reply) => {
      const { id } = service.store.game(params.id);
      const { type, extension } = EXPORTS[query.format];
      const { bytes, stream } = await transfers.exportGame(id, query);
      reply.type(type).header('content-length', bytes);
      return reply.header('content-disposition', `attachment; filename="${id}.${extension}"`).send(stream as never);
    },
  );
}
