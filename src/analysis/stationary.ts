/** Rates are kept as a mantissa within a factor √BASE of 1, times a whole power of BASE, so that none underflows. */
const LOG_BASE = 256 * Math.LN2;
const BASE = 2 ** 256;
const ROOT = 2 ** 128;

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
  private bypass(from: number, via: number, targets: Int32Array): void {
    const { mantissas, powers } = this;
    const row = from * this.states;
    const through = via * this.states;
    const factor = mantissas[row + via];
    const shift = powers[row + via];
    for (let t = 0; t < targets.length; t++) {
      const at = row + targets[t];
      let power = shift + powers[through + targets[t]];
      const lead = power - powers[at];
      if (lead < -1) continue;
      let mantissa = factor * mantissas[through + targets[t]];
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

  /**
   * The logarithms of the stationary distribution, by the state reduction of Grassmann, Taksar and Heyman. It never
   * subtracts, so even the rarest state is accurate. It uses up the chain.
   */
  logStationary(): number[] {
    const { states, powers } = this;
    const leaving = new Float64Array(states);
    for (let via = states - 1; via > 0; via--) {
      const targets = new Int32Array(via).map((_, to) => to).filter((to) => powers[via * states + to] > -Infinity);
      const logs = Array.from(targets, (to) => this.logRate(via, to));
      leaving[via] = logSum(logs);
      for (let t = 0; t < targets.length; t++) this.setLogRate(via, targets[t], logs[t] - leaving[via]);
      for (let from = 0; from < via; from++)
        if (powers[from * states + via] > -Infinity) this.bypass(from, via, targets);
    }
    const logs = [0];
    for (let to = 1; to < states; to++)
      logs.push(logSum(logs.map((log, from) => log + this.logRate(from, to))) - leaving[to]);
    const total = logSum(logs);
    return logs.map((log) => log - total);
  }
}
