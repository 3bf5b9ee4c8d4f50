/** What each field that claims something becomes. */
const WITHDRAWN: Record<string, unknown> = {
  certain: false,
  ruledOut: false,
  exists: false,
  proved: false,
  better: null,
  certainEquilibria: 0,
  totalCertain: 0,
  summary: 'Without bounds, no rank is proved.',
  achievedEpsilon: null,
};

/** Fields whose keys are the user's names of strategies, which may be any of ours. */
const BY_STRATEGY = ['mix', 'by'];

function withdraw(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withdraw);
  if (typeof value !== 'object' || value === null) return value;
  const entries = Object.entries(value).map(([key, inner]) => {
    if (BY_STRATEGY.includes(key)) return [key, inner];
    if (key === 'likely') return [key, [-Infinity, Infinity]];
    if (typeof inner === 'object') return [key, withdraw(inner)];
    if (key === 'lower') return [key, -Infinity];
    if (key === 'upper') return [key, Infinity];
    return [key, Object.hasOwn(WITHDRAWN, key) ? WITHDRAWN[key] : inner];
  });
  return Object.fromEntries(entries);
}

/** A reply with its estimates, but with no bound and nothing certain. */
export function withoutBounds<Reply extends object>(reply: Reply): Reply {
  return withdraw(reply) as Reply;
}
