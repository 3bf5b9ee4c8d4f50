import { type ServerOptions, startServer } from '../api/server.ts';

/** Runs the service until SIGTERM or Ctrl-C. */
export async function serve(options: ServerOptions): Promise<void> {
  const stop = new Promise((resolve) => process.once('SIGTERM', resolve).once('SIGINT', resolve));
  const server = await startServer(options);
  await stop;
  await server.close();
}
