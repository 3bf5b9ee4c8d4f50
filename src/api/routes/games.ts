import { buffer } from 'node:stream/consumers';
import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { doublesOf } from '../../contracts/blocks.ts';
import { postedGame } from '../../core/new-game.ts';
import { nestPayoffs } from '../../core/payoffs.ts';
import { describeGame } from '../../core/replies.ts';
import { PAYOFFS } from '../../core/source.ts';
import { readGameRequest } from '../../formats/request-body.ts';
import { list, paging } from '../../schemas/common.ts';
import { type Game, type GameReply, gameChanges, gameReply, gameRequest } from '../../schemas/game.ts';
import type { Service } from '../../service/service.ts';
import type { Transfers } from '../../service/transfers.ts';
import { checkJsonType } from '../json-body.ts';
import { sendList } from '../list.ts';
import { type App, idParams, problems } from '../types.ts';
import { uploadOf } from '../upload.ts';
import { validateAllButBody } from '../validation.ts';

const MOST_PAYOFFS_SHOWN = 100_000;

/** One game as the API shows it, with its payoffs if it is known and small. */
export function withPayoffs(service: Service, game: Game): GameReply {
  const reply = describeGame(game);
  const nested = game.kind === 'known' && game.players.every(({ count }) => count === 1);
  if (!nested || (reply.indices as number) > MOST_PAYOFFS_SHOWN) return reply;
  const block = service.store.blocks('game', game.id).get(PAYOFFS);
  return { ...reply, payoffs: block && nestPayoffs(game.players, doublesOf(block)) };
}

/** A larger game is read by a thread. */
const MOST_BYTES_ON_THE_LOOP = 2 ** 17;

export async function gameRoutes(app: App, service: Service, transfers: Transfers): Promise<void> {
  const tags = ['games'];

  await app.register(async (scope) => {
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser('*', async (request: FastifyRequest) => checkJsonType(request));
    scope.post(
      '/v1/games',
      {
        validatorCompiler: validateAllButBody,
        schema: { summary: 'Create a game', tags, body: gameRequest, response: { 201: gameReply, ...problems } },
      },
      async ({ headers }, reply) => {
        const upload = uploadOf(reply, 'json');
        const game =
          Number(headers['content-length']) <= MOST_BYTES_ON_THE_LOOP
            ? await service.addGame(postedGame(readGameRequest(await buffer(upload.body)), service.store))
            : await transfers.createGame(upload);
        return reply.code(201).header('location', `/v1/games/${game.id}`).send(withPayoffs(service, game));
      },
    );
  });

  app.get(
    '/v1/games',
    {
      schema: {
        summary: 'List the games, oldest first',
        tags,
        querystring: z.strictObject(paging),
        response: { 200: list(gameReply), ...problems },
      },
    },
    ({ query }, reply) =>
      sendList(reply, query, (page) => {
        const { items, next } = service.store.games(page);
        return { items: items.map(describeGame), next };
      }),
  );

  app.get(
    '/v1/games/:id',
    { schema: { summary: 'Read a game', tags, params: idParams, response: { 200: gameReply, ...problems } } },
    (request) => withPayoffs(service, service.store.game(request.params.id)),
  );

  app.patch(
    '/v1/games/:id',
    {
      schema: {
        summary: 'Rename a game',
        tags,
        params: idParams,
        body: gameChanges,
        response: { 200: gameReply, ...problems },
      },
    },
    async ({ params: { id }, body: { name } }) => {
      await service.engine.run('renameGame', { id, name });
      return withPayoffs(service, service.store.game(id));
    },
  );

  app.delete(
    '/v1/games/:id',
    {
      schema: {
        summary: 'Delete a game and its jobs',
        tags,
        params: idParams,
        response: { 204: z.undefined(), ...problems },
      },
    },
    async (request, reply) => {
      await service.engine.run('deleteGame', request.params.id);
      return reply.code(204).send(undefined);
    },
  );
}
