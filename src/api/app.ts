import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { Readable } from 'node:stream';
import Fastify, { type FastifyBaseLogger } from 'fastify';
import type { ZodTypeProvider } from 'fastify-type-provider-zod';
import { z } from 'zod';
import { Problem, shuttingDown } from '../problem.ts';
import type { Service } from '../service/service.ts';
import { Transfers } from '../service/transfers.ts';
import { sendProblem } from './errors.ts';
import { carriesToken, checkOrigin, checkToken } from './guard.ts';
import { acceptJson } from './json-body.ts';
import { describeApi } from './openapi.ts';
import { dashboardRoutes } from './routes/dashboard.ts';
import { fileRoutes } from './routes/files.ts';
import { gameRoutes } from './routes/games.ts';
import { jobRoutes } from './routes/jobs.ts';
import { leaseRoutes } from './routes/leases.ts';
import { metricRoutes } from './routes/metrics.ts';
import { queryRoutes } from './routes/queries.ts';
import { simulatorRoutes } from './routes/simulators.ts';
import type { App } from './types.ts';
import { validate } from './validation.ts';

declare module 'fastify' {
  interface FastifyContextConfig {
    /** The route holds no user's data, and needs no token. */
    open?: boolean;
    /** The worker token is good for it. */
    forTakers?: boolean;
  }
}

export interface AppOptions {
  token?: string;
  workerToken?: string;
  logger?: FastifyBaseLogger;
}

/** The HTTP API of a service. Closing it leaves the service open. */
export async function buildApp(service: Service, { token, workerToken, logger }: AppOptions = {}): Promise<App> {
  const app: App = Fastify({
    loggerInstance: logger,
    genReqId: () => randomUUID(),
    bodyLimit: 4 * 2 ** 20,
    // Its own reply is no problem object.
    return503OnClosing: false,
    frameworkErrors: sendProblem,
  }).withTypeProvider<ZodTypeProvider>();

  app.setValidatorCompiler(validate);
  // NaN and Infinity become null, as the API promises. The tests hold replies to their schemas.
  app.setSerializerCompiler(() => (data) => JSON.stringify(data));
  app.setErrorHandler(sendProblem);
  app.setNotFoundHandler(({ method, url }) => {
    throw new Problem('not-found', `There is no route ${method} ${url.split('?')[0]}. /docs lists the routes.`);
  });
  acceptJson(app);

  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  app.decorate('closing', closing.signal);
  app.addHook('preClose', async () => closing.abort());

  app.addHook('onRequest', async (request, reply) => {
    reply.header('x-request-id', request.id).header('x-content-type-options', 'nosniff');
    if (closing.signal.aborted) throw shuttingDown();
    checkOrigin(request.headers, token !== undefined);
    const { config, url } = request.routeOptions;
    if (config.open || url?.startsWith('/docs')) return;
    if (workerToken !== undefined && carriesToken(request.headers, workerToken)) {
      if (config.forTakers) return;
      throw new Problem('forbidden', 'Authorization: the worker token is good only for taking and answering leases.');
    }
    if (token !== undefined) checkToken(request.headers, token);
  });

  // Fastify would read a stream to its end for HEAD, and so generate a whole file that nobody gets.
  app.addHook('onSend', async ({ method }, _reply, payload) => {
    if (method === 'HEAD' && payload instanceof Readable) payload.destroy();
  });

  await describeApi(app);
  const health = {
    summary: 'Whether the service takes requests',
    tags: ['service'],
    response: { 200: z.object({ status: z.literal('ok') }) },
  };
  app.get('/health', { schema: health, config: { open: true }, logLevel: 'warn' }, () => ({ status: 'ok' as const }));
  const transfers = new Transfers(service);
  app.addHook('onClose', () => transfers.close());
  for (const routes of [
    metricRoutes,
    gameRoutes,
    fileRoutes,
    simulatorRoutes,
    jobRoutes,
    leaseRoutes,
    queryRoutes,
    dashboardRoutes,
  ])
    await routes(app, service, transfers);
  return app;
}
