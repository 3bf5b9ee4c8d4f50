import type { BatchResult } from '../../contracts/batch.ts';
import { Problem } from '../../problem.ts';
import type { HttpSpec } from '../../schemas/simulator.ts';
import { Pool } from '../pool.ts';
import { Exchange, excerpt, parseReply, replyLimit } from '../protocol.ts';
import { RetryableError } from '../retryable-error.ts';
import type { Task, Transport } from '../simulator.ts';
import type { Policy } from '../supervisor.ts';
import { checkName, checkUrl } from './address.ts';
import { basicAuth, Connection, readBody, type Target } from './connection.ts';
import { proxyFor } from './proxy.ts';
import { hasSecrets, publicUrl } from './secrets.ts';
import { statusError } from './status.ts';

/** How long a connection is used before it gives way to another. */
const TURN_MS = 100;

/** A server that is given a `concurrency` above the default has several threads, and keeps its connections longer. */
const LONG_TURN_MS = 2000;

/** The most that a plain Python server takes without dropping any: one at work, and five in its listen queue. */
const DEFAULT_CONCURRENCY = 6;

/** About 110 kB of request. A larger one gains no speed, and more servers would refuse it. */
const DEFAULT_BATCH = 10_000;

const ERROR_BODY_BYTES = 4096;

const DOWN_PATIENCE_MS = 600_000;
const ERROR_PATIENCE_MS = 60_000;

/** Errors that no retry mends: the other end does not speak HTTP or TLS, or its certificate is not trusted. */
const HOPELESS = /^HPE_(?!INVALID_EOF)|^ERR_(SSL|TLS)_|CERT|^UNABLE_TO_|^EPROTO$/;

export function httpPolicy({ concurrency, maxBatch, timeoutMs, retryMs }: HttpSpec): Policy {
  const slow = Math.max(ERROR_PATIENCE_MS, 10 * (timeoutMs ?? 0));
  const usual = { down: DOWN_PATIENCE_MS, cut: DOWN_PATIENCE_MS, error: ERROR_PATIENCE_MS, slow, large: 0, crash: 0 };
  const patienceMs = ({ kind }: RetryableError): number => retryMs ?? usual[kind];
  return { concurrency, maxBatch: maxBatch ?? DEFAULT_BATCH, timeoutMs, patienceMs };
}

export class HttpTransport implements Transport {
  readonly label: string;
  readonly remote = true;
  readonly concurrency = DEFAULT_CONCURRENCY;
  private readonly turnMs: number;
  private readonly target: Target;
  private readonly secretive: boolean;
  private readonly pool = new Pool<Connection>();
  private nameChecked?: Promise<void>;

  constructor(spec: HttpSpec) {
    checkUrl(spec.url);
    const url = new URL(spec.url);
    const authorization = basicAuth(url);
    const headers: Record<string, string> = {
      'content-type': 'application/json',
      ...(authorization && { authorization }),
    };
    for (const [name, value] of Object.entries(spec.headers ?? {})) headers[name.toLowerCase()] = value;
    const proxy = proxyFor(url);
    this.target = { url, headers, proxy };
    this.label = `The simulator at ${publicUrl(spec.url)}${proxy ? ` (through the proxy ${proxy.host})` : ''}`;
    this.turnMs = (spec.concurrency ?? 0) > DEFAULT_CONCURRENCY ? LONG_TURN_MS : TURN_MS;
    this.secretive = hasSecrets(spec) || Boolean(proxy && basicAuth(proxy));
  }

  async attempt({ game, params, batch }: Task, signal: AbortSignal): Promise<BatchResult> {
    // A proxy looks the name up itself, so no socket of ours would check it.
    if (this.target.proxy) this.nameChecked ??= checkName(this.target.url.hostname);
    await this.nameChecked;
    const exchange = new Exchange(game, batch);
    const bytes = await this.pool
      .use(
        () => new Connection(this.target, this.turnMs),
        signal,
        (connection) => this.post(connection, exchange.request(params), replyLimit(game, batch)),
      )
      .catch((error) => {
        throw this.explain(error);
      });
    const text = new TextDecoder().decode(bytes);
    const reply = parseReply(text);
    if (reply !== undefined) return exchange.read(reply);
    throw exchange.problem(0, 0, `the reply is not JSON${this.quote(text)}. It must be {"utilities": […]}`);
  }

  close(): Promise<void> {
    return this.pool.close();
  }

  private async post(connection: Connection, body: string, limit: number): Promise<Buffer> {
    const { label } = this;
    const reply = await connection.post(body);
    const { statusCode = 0 } = reply;
    if (statusCode >= 300) {
      const text = await readBody(reply, ERROR_BODY_BYTES).then(String, () => '');
      throw statusError(label, statusCode, reply.headers['retry-after'], this.quote(text));
    }
    const bytes = await readBody(reply, limit);
    // Where a reply ends only by its connection closing, one that was cut off looks whole.
    const framed = reply.headers['content-length'] ?? reply.headers['transfer-encoding'];
    if (bytes.length <= limit && !framed && /^\s*(\{|$)/.test(bytes.toString('latin1', 0, 64)) && !bytes.includes('}'))
      throw new RetryableError('error', 'sent a reply that breaks off');
    if (bytes.length <= limit) return bytes;
    throw new Problem(
      'simulator-failed',
      `${label} sent a reply that is too large: over ${limit} bytes for this batch. Send only utilities and metrics.`,
    );
  }

  /** A server may echo a secret in any encoding, so one that is sent any is never quoted. */
  private quote(text: string): string {
    if (text.trim() === '') return '';
    return this.secretive ? ' (its text is not shown, as it may repeat a secret)' : ` (${excerpt(text)})`;
  }

  /** Only an error's code is passed on, since its message may quote what was sent or received. */
  private explain(error: NodeJS.ErrnoException): Error {
    if (error instanceof Problem || error instanceof RetryableError) return error;
    const code = error.code ?? error.name;
    if (HOPELESS.test(code))
      return new Problem(
        'simulator-failed',
        `${this.label} cannot be used (${code}). Check its scheme, its port and its certificate.`,
        { neverRan: true },
      );
    if (/^Z_|^ERR__ERROR_/.test(code))
      return new RetryableError('error', `sent a reply that cannot be unpacked (${code})`);
    const connected = /^(ECONNRESET|EPIPE|HPE_|ERR_STREAM_PREMATURE_CLOSE)/.test(code) || error.syscall === 'read';
    return connected
      ? new RetryableError('cut', 'closed the connection before its reply was complete')
      : new RetryableError('down', `cannot be reached (${code})`);
  }
}
