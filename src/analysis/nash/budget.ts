/** `expired` is asked once per this much work. A unit is about one multiplication of floats. */
const WORK_PER_LOOK = 200_000;

/** Made once, as a stack trace costs more than solving a small game. */
const EXHAUSTED = new Error('The solver has used up its budget.');

/** Counts a solver's work and ends it from within, however deep it is. Counting, unlike timing, is repeatable. */
export class Budget {
  private readonly expired: () => boolean;
  private spent = 0;
  private nextLook = WORK_PER_LOOK;
  private ceiling = Infinity;
  private over = false;

  constructor(expired: () => boolean = () => false) {
    this.expired = expired;
  }

  spend(work: number): void {
    this.spent += work;
    if (this.spent >= this.nextLook) {
      this.nextLook = this.spent + WORK_PER_LOOK;
      this.over ||= this.expired();
    }
    if (this.over || this.spent > this.ceiling) throw EXHAUSTED;
  }

  /** Ends all work, as if time had run out. */
  stop(): never {
    this.over = true;
    throw EXHAUSTED;
  }

  /** The result of `task`, or undefined if time runs out or it needs more than `work`. */
  within<T>(work: number, task: () => T): T | undefined {
    const outer = this.ceiling;
    this.ceiling = Math.min(outer, this.spent + work);
    try {
      return task();
    } catch (error) {
      if (error === EXHAUSTED) return undefined;
      throw error;
    } finally {
      this.ceiling = outer;
    }
  }
}
