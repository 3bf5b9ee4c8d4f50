import type { MessagePort, TransferListItem } from 'node:worker_threads';
import { Problem, type ProblemData } from '../problem.ts';
import { type Envelope, enclose, open } from './task.ts';

/** What one end of a channel offers the other: functions by name. `signal` aborts when the caller's does. */
export type Handlers<T> = { [Name in keyof T]: (input: never, signal: AbortSignal) => unknown };

type Message =
  | { type: 'call'; id: number; name: string; input: unknown }
  | { type: 'abort'; id: number; reason: string | ProblemData | undefined }
  | { type: 'reply'; id: number; envelope: Envelope }
  | { type: 'error'; id: number; error: unknown };

interface CallOptions {
  signal?: AbortSignal;
  /** Memory that is moved, and not copied. */
  transfer?: TransferListItem[];
}

/** Only a word or a Problem is worth passing on as the reason of an abort. */
function reasonAsData({ reason }: AbortSignal): string | ProblemData | undefined {
  if (reason instanceof Problem) return reason.toJSON();
  return typeof reason === 'string' ? reason : undefined;
}

/** Calls in both directions between two threads. Arguments and results are cloned on the way. */
export class Channel<Theirs extends Handlers<Theirs>> {
  private readonly port: MessagePort;
  private readonly handlers: Record<string, (input: never, signal: AbortSignal) => unknown>;
  private readonly calling = new Map<number, { resolve(envelope: Envelope): void; reject(error: unknown): void }>();
  private readonly serving = new Map<number, AbortController>();
  private lastId = 0;
  private closed?: Error;

  constructor(port: MessagePort, handlers: Channel<Theirs>['handlers']) {
    this.port = port;
    this.handlers = handlers;
    port.on('message', (message: Message) => this.receive(message));
    port.on('close', () => this.close());
  }

  async call<Name extends keyof Theirs & string>(
    name: Name,
    input: Parameters<Theirs[Name]>[0],
    { signal, transfer }: CallOptions = {},
  ): Promise<Awaited<ReturnType<Theirs[Name]>>> {
    if (this.closed) throw this.closed;
    const id = ++this.lastId;
    const passAbort = (): void => this.post({ type: 'abort', id, reason: reasonAsData(signal as AbortSignal) });
    this.post({ type: 'call', id, name, input }, transfer);
    if (signal?.aborted) passAbort();
    signal?.addEventListener('abort', passAbort);
    try {
      const envelope = await new Promise<Envelope>((resolve, reject) => this.calling.set(id, { resolve, reject }));
      return open(envelope) as Awaited<ReturnType<Theirs[Name]>>;
    } finally {
      this.calling.delete(id);
      signal?.removeEventListener('abort', passAbort);
    }
  }

  /** A call whose end is of no interest. */
  tell<Name extends keyof Theirs & string>(name: Name, input: Parameters<Theirs[Name]>[0]): void {
    this.call(name, input).catch(() => {});
  }

  /** Fails the calls that await a reply, and aborts those that are being served. */
  close(): void {
    this.closed ??= new Error('The other thread has gone.');
    for (const { reject } of this.calling.values()) reject(this.closed);
    for (const controller of this.serving.values()) controller.abort(this.closed);
    this.port.close();
  }

  private post(message: Message, transfer?: TransferListItem[]): void {
    this.port.postMessage(message, transfer);
  }

  private receive(message: Message): void {
    const { id } = message;
    if (message.type === 'call') void this.serve(id, message.name, message.input);
    else if (message.type === 'reply') this.calling.get(id)?.resolve(message.envelope);
    else if (message.type === 'error') this.calling.get(id)?.reject(message.error);
    else
      this.serving.get(id)?.abort(typeof message.reason === 'object' ? Problem.from(message.reason) : message.reason);
  }

  private async serve(id: number, name: string, input: unknown): Promise<void> {
    const controller = new AbortController();
    this.serving.set(id, controller);
    try {
      const envelope = await enclose(() => this.handlers[name](input as never, controller.signal));
      this.post({ type: 'reply', id, envelope });
    } catch (error) {
      // A DOMException, such as an AbortError, arrives as an empty object unless it is made a plain error.
      this.post({ type: 'error', id, error: error instanceof DOMException ? new Error(error.message) : error });
    } finally {
      this.serving.delete(id);
    }
  }
}
