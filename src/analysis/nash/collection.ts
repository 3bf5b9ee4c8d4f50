import type { Mix } from '../../game/mix.ts';
import type { Budget } from './budget.ts';
import { support } from './vectors.ts';

/** Solvers in floats may put one equilibrium this far from itself. */
const SAME = 1e-7;

/** Checked equilibria, without repeats. The search ends when `capacity` have been found. */
export class Collection {
  readonly capacity: number;
  mixes: Mix[] = [];
  private readonly bySupport = new Map<string, Mix[]>();
  private readonly budget: Budget;

  constructor(capacity: number, budget: Budget) {
    this.capacity = capacity;
    this.budget = budget;
  }

  /** Those found so far that use the same strategies as `mix`. */
  alike(mix: Mix): Mix[] {
    const key = mix.map(support).join(';');
    const alike = this.bySupport.get(key) ?? [];
    this.bySupport.set(key, alike);
    return alike;
  }

  /** Returns false for a repeat. */
  add(mix: Mix): boolean {
    const alike = this.alike(mix);
    const isNear = (known: Mix) => known.every((weights, p) => weights.every((w, s) => Math.abs(w - mix[p][s]) < SAME));
    if (alike.some(isNear)) return false;
    alike.push(mix);
    if (this.mixes.push(mix) >= this.capacity) this.budget.stop();
    return true;
  }

  /**
   * Runs an enumeration that visits each equilibrium once, and returns whether it has proved its list complete.
   * Such a list replaces what was found before, as it alone can tell very close equilibria apart.
   */
  enumerate(work: number, enumeration: (visit: (mix: Mix) => void) => boolean): boolean {
    const listed: Mix[] = [];
    const complete = this.budget.within(work, () =>
      enumeration((mix) => {
        if (listed.push(mix) >= this.capacity) this.budget.stop();
      }),
    );
    if (complete || listed.length >= this.capacity) this.mixes = listed;
    else for (const mix of listed) this.add(mix);
    return complete === true;
  }
}
