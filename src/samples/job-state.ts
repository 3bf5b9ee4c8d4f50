import type { BlockSource, Blocks } from '../contracts/blocks.ts';

type Parts = Record<string, object>;

export const STATE = 'state';
const INHERITED = 'state/inherited';

/** JSON has no NaN or Infinity, so they are written as `{"$number": "NaN"}`. */
function toText(value: unknown): string {
  return JSON.stringify(value, (_, item) =>
    typeof item === 'number' && !Number.isFinite(item) ? { $number: String(item) } : item,
  );
}

function read<Value>(saved: BlockSource, key: string): Value | undefined {
  const block = saved.get(key);
  const revive = (_: string, item: { $number?: unknown } | null): unknown =>
    typeof item?.$number === 'string' ? Number(item.$number) : item;
  return block && JSON.parse(new TextDecoder().decode(block), revive);
}

/** What a method remembers between rounds: plain JSON, in named parts. The runner saves it with the samples. */
export class JobState {
  private readonly jobId: string;
  private readonly parts: Parts;
  private readonly earlier: Parts;
  private earlierIsSaved: boolean;
  private savedText?: string;

  constructor(jobId: string, saved: BlockSource) {
    const stored = read<{ jobId: string; parts: Parts }>(saved, STATE);
    const isOwn = stored?.jobId === jobId;
    this.jobId = jobId;
    this.parts = isOwn ? stored.parts : {};
    // A job that ended before it filled a part in hands on the one that it had inherited.
    const filled = Object.entries(isOwn ? {} : (stored?.parts ?? {})).filter(
      ([, part]) => Object.keys(part).length > 0,
    );
    this.earlier = { ...read<Parts>(saved, INHERITED), ...Object.fromEntries(filled) };
    this.earlierIsSaved = isOwn;
  }

  /** This job's part of this name, which is `initial` until the method changes it in place. */
  own<Part extends object>(name: string, initial: Part): Part {
    this.parts[name] ??= initial;
    return this.parts[name] as Part;
  }

  /**
   * A copy of that part as the latest earlier job to have it left it. That job may have had another goal, fewer
   * strategies or other numbers for them, and its δ paid for any bounds in it.
   */
  inherited<Part extends object>(name: string): Part | undefined {
    return structuredClone(this.earlier[name]) as Part | undefined;
  }

  /** Adds the blocks that changed since the last call. */
  save(blocks: Blocks): void {
    const text = toText({ jobId: this.jobId, parts: this.parts });
    if (text !== this.savedText) blocks.set(STATE, new TextEncoder().encode(text));
    if (!this.earlierIsSaved) blocks.set(INHERITED, new TextEncoder().encode(toText(this.earlier)));
    this.savedText = text;
    this.earlierIsSaved = true;
  }
}
