import { once } from 'node:events';
import type { ServerOptions } from '../api/server.ts';
import { Problem } from '../problem.ts';

/** Checked here and not by the flags' parsers, whose messages would repeat a secret. */
function checkFlags({ host, db, token, workerToken }: ServerOptions): void {
  const faults: [wrong: unknown, detail: string][] = [
    [!/^[\w.:%-]+$/.test(host), '--host: it must be a bare address or name, such as 127.0.0.1 or ::1.'],
    [db === '' || db === ':memory:', '--db: it must be a file, since several threads share it.'],
    [token && !/^[\x21-\x7e]+$/.test(token), '--token: it travels in a header, so use printable ASCII with no spaces.'],
    [workerToken && !/^[\x21-\x7e]+$/.test(workerToken), '--worker-token: use printable ASCII with no spaces.'],
    [workerToken && workerToken === token, '--worker-token: it must differ from --token, which can do everything.'],
  ];
  const fault = faults.find(([wrong]) => wrong);
  if (fault) throw new Problem('invalid', fault[1]);
}

/** Runs the service until SIGTERM or Ctrl-C. One that is `attached` also stops when its standard input closes. */
export async function serve(options: ServerOptions & { attached?: boolean }): Promise<void> {
  checkFlags(options);
  const signalled = new Promise((resolve) => process.once('SIGTERM', resolve).once('SIGINT', resolve));
  const { startServer } = await import('../api/server.ts');
  const server = await startServer(options);
  if (options.attached) {
    console.log(`Listening at ${server.url}`);
    // The input is read only now, since reading it would keep the process alive after a failed start.
    await Promise.race([signalled, once(process.stdin.resume(), 'end')]);
    process.stdin.destroy();
  } else await signalled;
  await server.close();
}
