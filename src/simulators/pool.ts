/** A process or a connection that does one thing at a time. */
export interface Resource {
  readonly ended: boolean;
  /** Makes whatever it is doing fail at once, and resolves when it is gone. */
  stop(): Promise<void>;
}

/** Starts resources as they are needed, reuses those that did well, and stops the others. */
export class Pool<R extends Resource> {
  private readonly all = new Set<R>();
  private idle: R[] = [];

  /** With `renew`, the work gets a new resource, which takes the place of an idle one. */
  async use<T>(start: () => R, signal: AbortSignal, work: (resource: R) => Promise<T>, renew = false): Promise<T> {
    const replaced = renew ? this.idle.pop() : undefined;
    if (replaced) await this.discard(replaced);
    signal.throwIfAborted();
    for (const resource of this.idle) if (resource.ended) this.discard(resource);
    this.idle = this.idle.filter(({ ended }) => !ended);
    const resource = (renew ? undefined : this.idle.pop()) ?? start();
    this.all.add(resource);
    const onAbort = (): void => void this.discard(resource);
    signal.addEventListener('abort', onAbort);
    try {
      const result = await work(resource);
      this.idle.push(resource);
      return result;
    } catch (error) {
      await this.discard(resource);
      throw error;
    } finally {
      signal.removeEventListener('abort', onAbort);
    }
  }

  async close(): Promise<void> {
    await Promise.all([...this.all].map((resource) => this.discard(resource)));
  }

  private async discard(resource: R): Promise<void> {
    await resource.stop();
    this.all.delete(resource);
  }
}
