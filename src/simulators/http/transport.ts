import { unescape as percentDecode } from 'node:querystring';
import { buildConnector, Client, type Dispatcher } from 'undici';
import { Problem } from '../../problem.ts';
import type { BatchResult } from '../../sampler/sampler.ts';
import type { HttpSpec } from '../../schemas/simulator.ts';
import { Pool, type Resource } from '../pool.ts';
import { Exchange, excerpt, parseReply, replyLimit } from '../protocol.ts';
import { RetryableError } from '../retryable-error.ts';
import type { Task, Transport } from '../simulator.ts';
import type { Policy } from '../supervisor.ts';
import { checkUrl, guardedLookup } from './address.ts';
import { hasSecrets, publicUrl } from './secrets.ts';
import { statusError } from './status.ts';

/**
 * A server with one thread and keep-alive serves nobody else while a connection is open. So connections close soon
 * when idle, and take turns when busy.
 */
const IDLE_MS = 20;
const TURN_MS = 100;

/** A server that is given a `concurrency` above the default has several threads, and keeps its connections longer. */
const LONG_TURN_MS = 2000;

/** Fits the listen queue of a server that takes one request at a time: Python's holds five. */
const DEFAULT_CONCURRENCY = 4;

/** About 110 kB of request. A larger one gains no speed, and more servers would refuse it. */
const DEFAULT_BATCH = 10_000;

const ERROR_BODY_BYTES = 4096;

const DOWN_PATIENCE_MS = 600_000;
const ERROR_PATIENCE_MS = 60_000;

/** Errors that no retry mends: the other end does not speak HTTP or TLS, or its certificate is not trusted. */
const HOPELESS = /^HPE_|^ERR_(SSL|TLS)_|CERT|^UNABLE_TO_|^EPROTO$|HEADERS_OVERFLOW/;

export function httpPolicy({ concurrency, maxBatch, timeoutMs, retryMs }: HttpSpec): Policy {
  const slow = Math.max(ERROR_PATIENCE_MS, 10 * (timeoutMs ?? 0));
  const usual = { down: DOWN_PATIENCE_MS, cut: DOWN_PATIENCE_MS, error: ERROR_PATIENCE_MS, slow, large: 0, crash: 0 };
  const patienceMs = ({ kind }: RetryableError): number => retryMs ?? usual[kind];
  return { concurrency, maxBatch: maxBatch ?? DEFAULT_BATCH, timeoutMs, patienceMs };
}

/** Each has a Client of its own, as destroying that is the only way to abort a request that is still connecting. */
class Connection implements Resource {
  readonly client: Client;
  private readonly until: number;

  constructor(origin: string, connect: buildConnector.connector, turnMs: number) {
    this.until = performance.now() + turnMs;
    // The Supervisor limits the whole request, so undici's limits of five minutes on its parts are off.
    const timeouts = { headersTimeout: 0, bodyTimeout: 0, keepAliveTimeout: IDLE_MS, keepAliveMaxTimeout: IDLE_MS };
    this.client = new Client(origin, { connect, ...timeouts });
  }

  get ended(): boolean {
    return performance.now() > this.until;
  }

  stop(): Promise<void> {
    return this.client.destroy();
  }
}

/** A body, read no further than just past `limit` bytes. */
async function readBody(body: Dispatcher.ResponseData['body'], limit: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of body) {
    chunks.push(chunk);
    length += chunk.length;
    if (length > limit) break;
  }
  return Buffer.concat(chunks);
}

export class HttpTransport implements Transport {
  readonly label: string;
  readonly remote = true;
  readonly concurrency = DEFAULT_CONCURRENCY;
  private readonly turnMs: number;
  private readonly url: URL;
  private readonly headers: Record<string, string> = { 'content-type': 'application/json' };
  private readonly secretive: boolean;
  private readonly pool = new Pool<Connection>();
  private readonly connector = buildConnector({ lookup: guardedLookup(), autoSelectFamily: true });

  constructor(spec: HttpSpec) {
    checkUrl(spec.url);
    this.url = new URL(spec.url);
    this.label = `The simulator at ${publicUrl(spec.url)}`;
    this.turnMs = (spec.concurrency ?? 0) > DEFAULT_CONCURRENCY ? LONG_TURN_MS : TURN_MS;
    this.secretive = hasSecrets(spec);
    const { username, password } = this.url;
    if (username || password)
      this.headers.authorization = `Basic ${Buffer.from(percentDecode(`${username}:${password}`)).toString('base64')}`;
    for (const [name, value] of Object.entries(spec.headers ?? {})) this.headers[name.toLowerCase()] = value;
  }

  async attempt({ game, params, batch }: Task, signal: AbortSignal): Promise<BatchResult> {
    const exchange = new Exchange(game, batch);
    const bytes = await this.pool
      .use(
        () => new Connection(this.url.origin, this.connector, this.turnMs),
        signal,
        ({ client }) => this.post(client, exchange.request(params), replyLimit(game, batch)),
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

  /** A Client follows no redirect. */
  private async post(client: Client, body: string, limit: number): Promise<Buffer> {
    const { url, headers, label } = this;
    const reply = await client.request({ method: 'POST', path: url.pathname + url.search, headers, body });
    if (reply.statusCode >= 300) {
      const text = String(await readBody(reply.body, ERROR_BODY_BYTES));
      throw statusError(label, reply.statusCode, reply.headers['retry-after'], this.quote(text));
    }
    const bytes = await readBody(reply.body, limit);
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
    if (HOPELESS.test(code) || (error.name === 'HTTPParserError' && !/EOF/.test(error.message)))
      return new Problem(
        'simulator-failed',
        `${this.label} cannot be used (${code}). Check its scheme, its port and its certificate.`,
        { neverRan: true },
      );
    const connected = /^(UND_ERR_(SOCKET|RES_)|ECONNRESET|EPIPE|HTTPParserError)/.test(code);
    return connected
      ? new RetryableError('cut', 'closed the connection before its reply was complete')
      : new RetryableError('down', `cannot be reached (${code})`);
  }
}
