import { bytesOf, doublesOf } from '../sampler/blocks.ts';
import type { BlockSource, Blocks } from '../sampler/sampler.ts';

/** One agent's run in one round. */
export interface Result {
  /** As `Fixtures.opponent` named it; NaN if the round is unplayed. */
  opponent: number;
  utility: number;
  /** What the other side of a league's match earned. */
  opposing: number;
}

const FIELDS = 3;
const ROUNDS_PER_PAGE = 256;

/** Every agent's result in each round that it has played, saved in pages. Jobs that continue this one replay them. */
export class Results {
  private readonly saved: BlockSource;
  /** By agent, then by page. */
  private readonly pages: Float64Array[][] = [];
  private readonly changed = new Map<string, Float64Array>();

  constructor(saved: BlockSource) {
    this.saved = saved;
  }

  private static blockName(agent: number, round: number): string {
    return `ranking/${agent}/${Math.floor(round / ROUNDS_PER_PAGE)}`;
  }

  private page(agent: number, round: number): Float64Array | undefined {
    const number = Math.floor(round / ROUNDS_PER_PAGE);
    this.pages[agent] ??= [];
    if (this.pages[agent][number]) return this.pages[agent][number];
    const block = this.saved.get(Results.blockName(agent, round));
    if (block) this.pages[agent][number] = doublesOf(block);
    return this.pages[agent][number];
  }

  /** The agent's result in this round, if it has one against this opponent. */
  find(agent: number, round: number, opponent: number): Result | undefined {
    const page = this.page(agent, round);
    const at = (round % ROUNDS_PER_PAGE) * FIELDS;
    return page?.[at] === opponent ? { opponent, utility: page[at + 1], opposing: page[at + 2] } : undefined;
  }

  /** For a round that the agent has played. */
  utility(agent: number, round: number): number {
    return (this.page(agent, round) as Float64Array)[(round % ROUNDS_PER_PAGE) * FIELDS + 1];
  }

  set(agent: number, round: number, { opponent, utility, opposing }: Result): void {
    const page = this.page(agent, round) ?? new Float64Array(ROUNDS_PER_PAGE * FIELDS).fill(NaN);
    this.pages[agent][Math.floor(round / ROUNDS_PER_PAGE)] = page;
    page.set([opponent, utility, opposing], (round % ROUNDS_PER_PAGE) * FIELDS);
    this.changed.set(Results.blockName(agent, round), page);
  }

  /** Adds the changed pages to `blocks`. */
  save(blocks: Blocks): void {
    for (const [name, page] of this.changed) blocks.set(name, bytesOf(page));
    this.changed.clear();
  }
}
