import { destination, type Logger, pino } from 'pino';
import { messageOf, Problem } from '../problem.ts';
import { hasEnded } from '../schemas/job.ts';
import type { EngineEvent } from '../service/engine.ts';
import { Service, type ServiceOptions } from '../service/service.ts';
import { isLoopback } from '../simulators/http/loopback.ts';

export interface ServerOptions extends ServiceOptions {
  host: string;
  port: number;
  token?: string;
  workerToken?: string;
  logLevel: string;
}

export interface Server {
  url: string;
  /** Stops taking requests, and saves the running jobs to be resumed. */
  close(): Promise<void>;
}

/** A client that has not finished its request this long after closing began is cut off. */
const GRACE_MS = 2000;

/** The connections that may wait to be accepted. A cluster's takers all come at once. */
const BACKLOG = 4096;

function logJobs(service: Service, logger: Logger): void {
  service.events.on('threadError', (err) => logger.error({ err }, 'a worker thread died'));
  service.events.on('change', (event: EngineEvent) => {
    if (event.type === 'notice' && event.notice) logger.warn({ jobId: event.jobId }, event.notice);
    if (event.type !== 'saved' || !hasEnded(event.job.status)) return;
    const { id, status, tally, error } = event.job;
    logger.info({ jobId: id, status, queries: tally.queries, error: error?.detail }, 'job ended');
  });
}

export async function startServer(options: ServerOptions): Promise<Server> {
  const { host, port } = options;
  const token = options.token || undefined;
  if (!token && !isLoopback(host)) {
    throw new Problem(
      'invalid',
      `--host: anyone who can reach ${host} could use the service. Set --token too, or bind to 127.0.0.1.`,
    );
  }
  // A log that cannot be written, as on a full disk, loses lines and does not end the service.
  const output = destination({ dest: 1, sync: true, maxLength: 2 ** 20 }).on('error', () => {});
  const logger = pino({ level: options.logLevel }, output);
  const service = new Service(options);
  logJobs(service, logger);
  // Loaded only now, so that the service's threads start meanwhile.
  const { buildApp } = await import('./app.ts');
  const app = await buildApp(service, { token, workerToken: options.workerToken || undefined, logger });
  const close = async (): Promise<void> => {
    const timer = setTimeout(() => app.server.closeAllConnections(), GRACE_MS);
    const idle = setInterval(() => app.server.closeIdleConnections(), 20);
    await app.close();
    clearTimeout(timer);
    clearInterval(idle);
    await service.close();
  };
  await service.engine.run('ping', undefined as never).catch((error) => close().finally(() => Promise.reject(error)));
  try {
    return { url: await app.listen({ host, port, backlog: BACKLOG }), close };
  } catch (error) {
    await close();
    throw new Problem(
      'unavailable',
      `Cannot listen on ${host}:${port} (${messageOf(error)}). Choose another --port or --host.`,
    );
  }
}
