import { z } from 'zod';
import { doublesOf } from '../../sampling/blocks.ts';
import { list, paging } from '../../schemas/common.ts';
import { type Game, type GameReply, gameReply, gameRequest } from '../../schemas/game.ts';
import { nestPayoffs } from '../../service/payoffs.ts';
import { describeGame } from '../../service/replies.ts';
import type { Service } from '../../service/service.ts';
import { PAYOFFS } from '../../store/source.ts';
import { type App, idParams, problems } from '../types.ts';

const MOST_PAYOFFS_SHOWN = 100_000;

/** One game as the API shows it, with its payoffs if it is known and small. */
export function withPayoffs(service: Service, game: Game): GameReply {
  const reply = describeGame(game);
  const nested = game.kind === 'known' && game.players.every(({ count }) => count === 1);
  if (!nested || (reply.indices as number) > MOST_PAYOFFS_SHOWN) return reply;
  const block = service.store.blocks('game', game.id).get(PAYOFFS);
  return { ...reply, payoffs: block && nestPayoffs(game.players, doublesOf(block)) };
}

export function gameRoutes(app: App, service: Service): void {
  const tags = ['games'];

  app.post(
    '/v1/games',
    {
      bodyLimit: 256 * 2 ** 20,
      schema: { summary: 'Create a game', tags, body: gameRequest, response: { 201: gameReply, ...problems } },
    },
    async (request, reply) => {
      const game = await service.createGame(request.body);
      return reply.code(201).header('location', `/v1/games/${game.id}`).send(withPayoffs(service, game));
    },
  );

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
    (request) => {
      const { items, next } = service.store.games(request.query);
      return { items: items.map(describeGame), next };
    },
  );

  app.get(
    '/v1/games/:id',
    { schema: { summary: 'Read a game', tags, params: idParams, response: { 200: gameReply, ...problems } } },
    (request) => withPayoffs(service, service.store.game(request.params.id)),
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
