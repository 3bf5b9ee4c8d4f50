/** A process or a connection that does one thing at a time. */
export interface Member {
  readonly ended: boolean;
  /** Makes whatever it is doing fail at once, and resolves when it is gone. */
  stop(): Promise<void>;
}

/** Starts members as they are needed, reuses those that did well, and stops the others. */
export class Pool<M extends Member> {
  private readonly all = new Set<M>();
  private idle: M[] = [];

  async use<T>(start: () => M, signal: AbortSignal, work: (member: M) => Promise<T>): Promise<T> {
    signal.throwIfAborted();
    for (const member of this.idle) if (member.ended) this.dismiss(member);
    this.idle = this.idle.filter(({ ended }) => !ended);
    const member = this.idle.pop() ?? start();
    this.all.add(member);
    const onAbort = (): void => void this.dismiss(member);
    signal.addEventListener('abort', onAbort);
    try {
      const result = await work(member);
      this.idle.push(member);
      return result;
    } catch (error) {
      await this.dismiss(member);
      throw error;
    } finally {
      signal.removeEventListener('abort', onAbort);
    }
  }

  async close(): Promise<void> {
    await Promise.all([...this.all].map((member) => this.dismiss(member)));
  }

  private async dismiss(member: M): Promise<void> {
    await member.stop();
    this.all.delete(member);
  }
}
