import { normalize } from './mix.ts';
import type { ProfileSpace } from './space.ts';

/** A lottery over distinct profiles, each with a positive probability. A player's seats are dealt out at random. */
export interface Distribution {
  profiles: Int32Array;
  probabilities: Float64Array;
}

/** A distribution as the API writes it. */
export type NamedDistribution = { profile: string[]; probability: number }[];

/** The distribution in proportion to `weights`. A profile may come several times, and one without weight is left out. */
export function distributionOf(weights: Iterable<[profile: number, weight: number]>): Distribution {
  const merged = new Map<number, number>();
  let total = 0;
  for (const [profile, weight] of weights) {
    if (!(weight > 0)) continue;
    merged.set(profile, (merged.get(profile) ?? 0) + weight);
    total += weight;
  }
  return {
    profiles: Int32Array.from(merged.keys()),
    probabilities: Float64Array.from(merged.values(), (weight) => weight / total),
  };
}

export function pointMass(profile: number): Distribution {
  return { profiles: Int32Array.of(profile), probabilities: Float64Array.of(1) };
}

export function parseDistribution(space: ProfileSpace, named: NamedDistribution, field = 'distribution'): Distribution {
  const probabilities = normalize(
    Float64Array.from(named, ({ probability }) => probability),
    field,
  );
  return distributionOf(
    named.map(({ profile }, k) => [space.parse(profile, `${field}[${k}].profile`), probabilities[k]]),
  );
}

/** The likeliest profile comes first. */
export function nameDistribution(space: ProfileSpace, { profiles, probabilities }: Distribution): NamedDistribution {
  return Array.from(profiles, (profile, k) => ({ profile: space.names(profile), probability: probabilities[k] })).sort(
    (a, b) => b.probability - a.probability,
  );
}
