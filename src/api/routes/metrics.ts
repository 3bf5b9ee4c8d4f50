import { statSync } from 'node:fs';
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import { hasEnded, jobStatus } from '../../schemas/job.ts';
import type { EngineEvent } from '../../service/engine.ts';
import type { Service } from '../../service/service.ts';
import { type App, content, problems } from '../types.ts';

/** Labels are routes' patterns and never their ids, so the number of series is bounded. */
function measureRequests(app: App, registry: Registry): void {
  const durations = new Histogram({
    name: 'equilibrist_http_request_duration_seconds',
    help: 'The time taken to answer requests, that of ?wait= and of event streams included.',
    labelNames: ['method', 'route', 'status'],
    buckets: [0.001, 0.005, 0.025, 0.05, 0.1, 0.25, 1, 5, 15, 60],
    registers: [registry],
  });
  app.addHook('onResponse', async ({ method, routeOptions }, reply) => {
    durations.observe(
      { method, route: routeOptions.url ?? 'unmatched', status: reply.statusCode },
      reply.elapsedTime / 1000,
    );
  });
}

function measureStore({ store, options }: Service, registry: Registry): void {
  new Gauge({
    name: 'equilibrist_jobs',
    help: 'The jobs in the database.',
    labelNames: ['status'],
    registers: [registry],
    collect() {
      for (const status of jobStatus.options) this.set({ status }, 0);
      for (const { status, jobs } of store.jobTotals()) this.set({ status }, jobs);
    },
  });
  new Gauge({
    name: 'equilibrist_database_bytes',
    help: 'The size of the database and its write-ahead log.',
    registers: [registry],
    collect() {
      const size = (file: string): number => statSync(file, { throwIfNoEntry: false })?.size ?? 0;
      this.set(size(options.db) + size(`${options.db}-wal`));
    },
  });
}

/** These count events and not rows, since a counter must not fall when a job is deleted. */
function measureWork({ store, events }: Service, registry: Registry): void {
  const registers = [registry];
  const queries = new Counter({
    name: 'equilibrist_simulator_queries_total',
    help: 'The queries that simulators have answered, without retries.',
    registers,
  });
  const ended = new Counter({
    name: 'equilibrist_jobs_ended_total',
    help: 'The jobs that have ended.',
    labelNames: ['status'],
    registers,
  });
  const stalled = new Gauge({
    name: 'equilibrist_jobs_stalled',
    help: 'The running jobs that have a notice: they wait for a simulator, a worker or the disk.',
    registers,
  });
  const threadErrors = new Counter({
    name: 'equilibrist_thread_errors_total',
    help: 'The worker threads that have died.',
    registers,
  });
  for (const status of jobStatus.options.filter(hasEnded)) ended.inc({ status }, 0);

  const counted = new Map(store.unfinishedJobs().map(({ id, tally }) => [id, tally.queries]));
  const noticed = new Set<string>();
  events.on('threadError', () => threadErrors.inc());
  events.on('change', (event: EngineEvent) => {
    if (event.type === 'saved') {
      const { id, status, tally } = event.job;
      queries.inc(Math.max(0, tally.queries - (counted.get(id) ?? 0)));
      counted.set(id, tally.queries);
      if (!hasEnded(status)) return;
      counted.delete(id);
      ended.inc({ status });
    } else if (event.type === 'notice') {
      if (event.notice) noticed.add(event.jobId);
      else noticed.delete(event.jobId);
      stalled.set(noticed.size);
    } else counted.delete(event.jobId);
  });
}

export function metricRoutes(app: App, service: Service): void {
  const registry = new Registry();
  collectDefaultMetrics({ register: registry });
  measureRequests(app, registry);
  measureStore(service, registry);
  measureWork(service, registry);
  const schema = {
    summary: 'Metrics for Prometheus',
    tags: ['service'],
    response: { 200: content('text/plain'), ...problems },
  };
  app.get('/metrics', { schema, logLevel: 'warn' }, async (_request, reply) =>
    reply.type(registry.contentType).send(await registry.metrics()),
  );
}
