/** The size of a job, and the limits on its cost. */
export interface CostLimits {
  /** null when the number is too large to write. */
  profiles: number | null;
  indices: number | null;
  minQueries: number;
  /** Infinity where nothing limits it. */
  maxQueries: number;
}

/** The reply to a dry run. */
export interface Forecast extends CostLimits {
  /** A close guess, where earlier samples allow one, and the doubt about it. The high end is Infinity if they cannot tell. */
  expectedQueries?: number;
  expectedRange?: [low: number, high: number];
  /** How long those would take, at the speed of the job that is continued. */
  expectedSeconds?: number;
}
