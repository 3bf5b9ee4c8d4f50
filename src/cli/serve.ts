import type { ServerOptions } from '../api/server.ts';
import { Problem } from '../problem.ts';

/** Checked here and not by the flags' parsers, whose messages would repeat a secret. */
function checkFlags({ host, db, token }: ServerOptions): void {
  const faults: [wrong: unknown, detail: string][] = [
    [!/^[\w.:%-]+$/.test(host), '--host: it must be a bare address or name, such as 127.0.0.1 or ::1.'],
    [db === '' || db === ':memory:', '--db: it must be a file, since several threads share it.'],
    [token && !/^[\x21-\x7e]+$/.test(token), '--token: it travels in a header, so use printable ASCII with no spaces.'],
  ];
  const fault = faults.find(([wrong]) => wrong);
  if (fault) throw new Problem('invalid', fault[1]);
}

/** Runs the service until SIGTERM or Ctrl-C. */
export async function serve(options: ServerOptions): Promise<void> {
  checkFlags(options);
  const stop = new Promise((resolve) => process.once('SIGTERM', resolve).once('SIGINT', resolve));
  const { startServer } = await import('../api/server.ts');
  const server = await startServer(options);
  await stop;
  await server.close();
}
