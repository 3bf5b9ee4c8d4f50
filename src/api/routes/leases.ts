import { z } from 'zod';
import { Problem } from '../../problem.ts';
import {
  generatorClaim,
  generatorOwner,
  leaseReply,
  leaseRequest,
  leaseResults,
  missing,
  renewalReply,
} from '../../schemas/lease.ts';
import type { Service } from '../../service/service.ts';
import { whileWanted } from '../signals.ts';
import { type App, idParams, problems } from '../types.ts';
import { validateAllButBody } from '../validation.ts';

const tags = ['leases'];
const config = { forTakers: true };
const empty = { 204: z.undefined(), ...problems };

/** Takers make hundreds of requests a second, which would fill the log. */
const logLevel = 'warn';

/** Claims are kept in memory only, and the oldest make way. */
const MOST_CLAIMS = 100_000;

export function leaseRoutes(app: App, { store, engine }: Service): void {
  /** The first owner of each game's origins. */
  const owners = new Map<string, string>();

  function requireExternal(gameId: string): void {
    if (store.game(gameId).simulator?.type === 'external') return;
    throw new Problem('conflict', `Game ${gameId} has no leases. Only a simulator of type "external" hands them out.`);
  }

  function newestExtension(gameId: string): string {
    const extensions = store
      .relatives(store.game(gameId))
      .filter(({ ancestors, simulator }) => ancestors.includes(gameId) && simulator?.type === 'external');
    return extensions.at(-1)?.id ?? gameId;
  }

  app.post(
    '/v1/games/:id/leases',
    {
      config,
      logLevel,
      schema: {
        operationId: 'takeLease',
        summary: "Take some of the work of a game's jobs",
        tags,
        params: idParams,
        body: leaseRequest.optional(),
        response: { 201: leaseReply, ...empty },
      },
    },
    async ({ params, body, id: ticket }, reply) => {
      requireExternal(params.id);
      const { follow, ...request } = body ?? leaseRequest.parse({});
      const gameId = follow ? newestExtension(params.id) : params.id;
      const wanted = whileWanted(reply);
      const withdraw = (): void => void engine.run('withdrawTaker', ticket).catch(() => {});
      wanted.addEventListener('abort', withdraw);
      const taken = await engine
        .run('takeLease', { ...request, gameId, ticket })
        .finally(() => wanted.removeEventListener('abort', withdraw));
      if (!('lease' in taken)) return reply.code(204).header('x-unfinished-jobs', taken.unfinishedJobs).send(undefined);
      // The taker has left, and cannot have started on the work.
      if (reply.raw.destroyed) await engine.run('reportLease', { id: taken.lease.id, missing: 'stopped' });
      return reply.code(201).send(taken.lease);
    },
  );

  app.post(
    '/v1/leases/:id/results',
    {
      config,
      logLevel,
      bodyLimit: 32 * 2 ** 20,
      validatorCompiler: validateAllButBody,
      schema: {
        operationId: 'reportLease',
        summary: "Report a lease's results",
        tags,
        params: idParams,
        querystring: z.strictObject({ missing: missing.optional() }),
        body: leaseResults,
        response: empty,
      },
    },
    async ({ params, query, body }, reply) => {
      const bytes = (body as unknown as Uint8Array | undefined) ?? new Uint8Array();
      await engine.run('reportLease', { id: params.id, body: bytes, missing: query.missing });
      return reply.code(204).send(undefined);
    },
  );

  app.post(
    '/v1/leases/:id/renew',
    {
      config,
      logLevel,
      schema: {
        operationId: 'renewLease',
        summary: 'Keep a lease for longer',
        tags,
        params: idParams,
        response: { 200: renewalReply, ...problems },
      },
    },
    ({ params }) => engine.run('renewLease', params.id),
  );

  app.delete(
    '/v1/leases/:id',
    {
      config,
      logLevel,
      schema: {
        operationId: 'releaseLease',
        summary: 'Give a lease back, to be offered again at once',
        tags,
        params: idParams,
        response: empty,
      },
    },
    async ({ params }, reply) => {
      await engine.run('reportLease', { id: params.id });
      return reply.code(204).send(undefined);
    },
  );

  app.post(
    '/v1/games/:id/generators',
    {
      config,
      logLevel,
      schema: {
        operationId: 'claimGenerator',
        summary: "Learn who first claimed a random generator's starting state, so that takers do not repeat each other",
        tags,
        params: idParams,
        body: generatorClaim,
        response: { 200: generatorOwner, ...problems },
      },
    },
    async ({ params, body }) => {
      requireExternal(params.id);
      const key = `${params.id} ${body.origin}`;
      const owner = owners.get(key) ?? body.owner;
      owners.set(key, owner);
      if (owners.size > MOST_CLAIMS) owners.delete(owners.keys().next().value as string);
      return { owner };
    },
  );

  app.delete(
    '/v1/games/:id/leases',
    {
      schema: {
        operationId: 'recallLeases',
        summary: 'Start over with new takers: offer all leased work again, and check that the simulator is unchanged',
        tags,
        params: idParams,
        response: empty,
      },
    },
    async ({ params }, reply) => {
      requireExternal(params.id);
      await engine.run('recallLeases', params.id);
      return reply.code(204).send(undefined);
    },
  );
}
