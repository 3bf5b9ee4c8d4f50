import type { Range } from '../game/game.ts';
import { Problem } from '../problem.ts';
import { type JsonObject, listOf, mismatch, objectOf, unquoted } from './json.ts';
import { checkValue } from './limits.ts';

/** The players of one role that use one strategy in a profile, and their mean payoff in each observation. */
export interface Group {
  role: unknown;
  strategy: unknown;
  count: unknown;
  /** NaN is unknown. */
  samples: number[];
}

export function payoffOf(value: unknown, range: Range | undefined): number {
  if (value === null) return NaN;
  const payoff = unquoted(value);
  if (typeof payoff !== 'number') throw mismatch('a payoff', 'a number', value);
  return checkValue(payoff, range);
}

function meanOf(values: number[]): number {
  return values.length === 0 ? NaN : values.reduce((mean, value, k) => mean + (value - mean) / (k + 1), 0);
}

/** A profile in any of its five shapes. With `averaged`, a list of payoffs stands for its mean. */
export function groupsOf(profile: JsonObject, range: Range | undefined, averaged: boolean): Group[] {
  if (Array.isArray(profile.symmetry_groups) && !Array.isArray(profile.symmetry_groups[0])) {
    return egtaOnlineGroups(profile, range);
  }
  const groups: Group[] = [];
  for (const role of Object.keys(profile)) {
    const entries = profile[role];
    if (!Array.isArray(entries) || !entries.every((entry) => Array.isArray(entry) && entry.length === 3)) {
      throw new Problem('invalid', `role ${JSON.stringify(role)} must be a list of [strategy, count, payoff].`);
    }
    for (const [strategy, count, payoffs] of entries) {
      const samples = (Array.isArray(payoffs) ? payoffs : [payoffs]).map((value) => payoffOf(value, range));
      groups.push({ role, strategy, count: unquoted(count), samples: averaged ? [meanOf(samples)] : samples });
    }
  }
  return groups;
}

function egtaOnlineGroups(profile: JsonObject, range: Range | undefined): Group[] {
  const listed = listOf(profile.symmetry_groups, 'symmetry_groups').map((item) => objectOf(item, 'a symmetry group'));
  const groups = listed.map(
    ({ role, strategy, count }): Group => ({ role, strategy, count: unquoted(count), samples: [] }),
  );
  if (profile.observations === undefined) {
    return groups.map((group, g) => ({ ...group, samples: [payoffOf(listed[g].payoff, range)] }));
  }
  const positions = new Map(listed.map(({ id }, g) => [id, g]));
  if (positions.size < listed.length) throw new Problem('invalid', 'each symmetry group needs its own id.');
  listOf(profile.observations ?? [], 'observations').forEach((item, k) => {
    const what = `observations[${k}]`;
    const observation = objectOf(item, what);
    const full = observation.players !== undefined;
    const payoffs = groups.map((): number[] => []);
    for (const entry of listOf(
      observation.players ?? observation.symmetry_groups,
      `players or symmetry_groups of ${what}`,
    )) {
      const { sid, p, id, payoff } = objectOf(entry, `an entry of ${what}`);
      const g = positions.get(full ? sid : id);
      if (g === undefined)
        throw mismatch(`${full ? 'sid' : 'id'} in ${what}`, "a symmetry group's id", full ? sid : id);
      payoffs[g].push(payoffOf(full ? p : payoff, range));
    }
    groups.forEach(({ count, samples }, g) => {
      const wanted = full ? count : 1;
      if (payoffs[g].length !== wanted) {
        const found = `${payoffs[g].length} payoffs for symmetry_groups[${g}]`;
        throw new Problem('invalid', `${what} has ${found}, and needs ${full ? 'as many as its count' : 'one'}.`);
      }
      samples.push(meanOf(payoffs[g]));
    });
  });
  return groups;
}
