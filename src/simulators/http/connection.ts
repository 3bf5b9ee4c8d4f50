import http, { type IncomingMessage, type RequestOptions } from 'node:http';
import https from 'node:https';
import { unescape as percentDecode } from 'node:querystring';
import { pipeline, type Readable } from 'node:stream';
import { createBrotliDecompress, createUnzip } from 'node:zlib';
import { HttpsProxyAgent } from 'https-proxy-agent';
import type { Resource } from '../pool.ts';
import { guardedLookup } from './address.ts';

/** A server with one thread and keep-alive serves nobody else while a connection is open, so idle ones close soon. */
const IDLE_MS = 20;

const DECODERS = { gzip: createUnzip, 'x-gzip': createUnzip, deflate: createUnzip, br: createBrotliDecompress };

export interface Target {
  url: URL;
  headers: Record<string, string>;
  proxy?: URL;
}

/** The value of an Authorization header, if the URL has a user name or a password. */
export function basicAuth({ username, password }: URL): string | undefined {
  if (!username && !password) return undefined;
  return `Basic ${Buffer.from(percentDecode(`${username}:${password}`)).toString('base64')}`;
}

/** How to reach a target: directly, through a proxy's tunnel for https, or by handing the proxy the whole URL. */
function routeTo({ url, headers, proxy }: Target): { first: URL; options: RequestOptions & { agent: http.Agent } } {
  const settings = { keepAlive: true, timeout: IDLE_MS, autoSelectFamily: true, lookup: guardedLookup() };
  const path = url.pathname + url.search;
  if (proxy && url.protocol === 'https:')
    return { first: url, options: { path, headers, agent: new HttpsProxyAgent(proxy, settings) } };
  const first = proxy ?? url;
  const agent = new (first.protocol === 'https:' ? https : http).Agent(settings);
  if (!proxy) return { first, options: { path, headers, agent } };
  const credentials = basicAuth(proxy);
  const forwarded = { ...headers, host: url.host, ...(credentials && { 'proxy-authorization': credentials }) };
  return { first, options: { path: url.origin + path, headers: forwarded, agent } };
}

/**
 * One connection to a simulator, which follows no redirect. It uses node:http, because undici 7 drops a connection on
 * which a server sends a "100 Continue" that was not asked for, against RFC 9110, section 15.2.
 */
export class Connection implements Resource {
  private readonly route: ReturnType<typeof routeTo>;
  private readonly closing = new AbortController();
  private readonly until: number;

  /** It is used for `turnMs`, and then gives way, so that a server with one thread gets to the others. */
  constructor(target: Target, turnMs: number) {
    this.route = routeTo(target);
    this.until = performance.now() + turnMs;
  }

  /** A reply may still be unpacked after `stop`, so a request can succeed on a connection that has ended. */
  get ended(): boolean {
    return this.closing.signal.aborted || performance.now() > this.until;
  }

  post(body: string): Promise<IncomingMessage> {
    const { first, options } = this.route;
    const { request } = first.protocol === 'https:' ? https : http;
    return new Promise((resolve, reject) => {
      request(first.origin, { ...options, method: 'POST', signal: this.closing.signal }, resolve)
        .on('error', reject)
        .end(body);
    });
  }

  async stop(): Promise<void> {
    this.closing.abort();
    this.route.options.agent.destroy();
  }
}

/** A reply's body, unpacked, and read no further than just past `limit` bytes. */
export async function readBody(reply: IncomingMessage, limit: number): Promise<Buffer> {
  const encoding = reply.headers['content-encoding']?.toLowerCase() ?? '';
  const body: Readable = Object.hasOwn(DECODERS, encoding)
    ? pipeline(reply, DECODERS[encoding as keyof typeof DECODERS](), () => {})
    : reply;
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of body) {
    chunks.push(chunk);
    length += chunk.length;
    if (length > limit) break;
  }
  return Buffer.concat(chunks);
}
