/** Rates are kept as a mantissa within a factor √BASE of 1, times a whole power of BASE, so that none underflows. */
const LOG_BASE = 256 * Math.LN2;
const BASE = 2 ** 256;
const ROOT = 2 ** 128;

/** These rows stay in the processor's cache while all the higher states are bypassed. */
const ROWS_AT_ONCE = 8;

export function logSum(logs: number[]): number {
  const most = logs.reduce((a, b) => Math.max(a, b), -Infinity);
  return most + Math.log(logs.reduce((sum, log) => sum + Math.exp(log - most), 0));
}

/** The rates of an irreducible Markov chain, which may differ by any number of orders of magnitude. */
export class Chain {
  private readonly states: number;
  private readonly mantissas: Float64Array;
  private readonly powers: Float64Array;

  constructor(states: number) {
    this.states = states;
    this.mantissas = new Float64Array(states * states);
    this.powers = new Float64Array(states * states).fill(-Infinity);
  }

  setLogRate(from: number, to: number, log: number): void {
    const power = Math.round(log / LOG_BASE);
    this.powers[from * this.states + to] = power;
    this.mantissas[from * this.states + to] = Math.exp(log - power * LOG_BASE);
  }

  private logRate(from: number, to: number): number {
    const at = from * this.states + to;
    return Math.log(this.mantissas[at]) + this.powers[at] * LOG_BASE;
  }

  /** Adds the paths from state `from` through state `via`, whose rates sum to 1, to the rates into lower states. */
  private bypass(from: number, via: number): void {
    const { mantissas, powers } = this;
    const row = (from * this.states) | 0;
    const through = (via * this.states) | 0;
    const factor = mantissas[row + via];
    const shift = powers[row + via];
    if (shift === -Infinity) return;
    for (let to = 0; to < via; to++) {
      const at = row + to;
      let power = shift + powers[through + to];
      const lead = power - powers[at];
      if (!(lead >= -1)) continue;
      let mantissa = factor * mantissas[through + to];
      if (lead === 0) mantissa += mantissas[at];
      else if (lead === 1) mantissa += mantissas[at] / BASE;
      else if (lead === 2) mantissa += mantissas[at] / BASE / BASE;
      else if (lead === -1) {
        mantissa = mantissa / BASE + mantissas[at];
        power++;
      }
      if (mantissa > ROOT) {
        mantissa /= BASE;
        power++;
      } else if (mantissa < 1 / ROOT) {
        mantissa *= BASE;
        power--;
      }
      mantissas[at] = mantissa;
      powers[at] = power;
    }
  }

  /** Makes a state's rates into lower states sum to 1, and returns the logarithm of their sum. */
  private normalize(from: number): number {
    const logs = Array.from({ length: from }, (_, to) => this.logRate(from, to));
    const total = logSum(logs);
    for (let to = 0; to < from; to++) if (logs[to] > -Infinity) this.setLogRate(from, to, logs[to] - total);
    return total;
  }

  /**
   * The logarithms of the stationary distribution, by the state reduction of Grassmann, Taksar and Heyman. It never
   * subtracts, so even the rarest state is accurate. It uses up the chain.
   */
  logStationary(): number[] {
    const { states } = this;
    const leaving = new Float64Array(states);
    for (let end = states; end > 0; end -= ROWS_AT_ONCE) {
      const first = Math.max(0, end - ROWS_AT_ONCE);
      for (let via = states - 1; via >= Math.max(1, first); via--) {
        if (via < end) leaving[via] = this.normalize(via);
        for (let from = first; from < Math.min(end, via); from++) this.bypass(from, via);
      }
    }
    const logs = [0];
    for (let to = 1; to < states; to++)
      logs.push(logSum(logs.map((log, from) => log + this.logRate(from, to))) - leaving[to]);
    // Near 0, the logarithms keep all the digits of the total.
    const most = Math.max(...logs);
    const total = logSum(logs.map((log) => log - most));
    return logs.map((log) => log - most - total);
  }
}
