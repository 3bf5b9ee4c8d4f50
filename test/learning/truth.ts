import { createModel } from '../../src/simulators/builtin/index.ts';

export function builtin(name, params) {
  return createModel({ name, params }).model;
}

/** A distribution's true regret, seat by seat from the model's expected utilities. */
export function distributionTruth(model, distribution, kind) {
  const owners = model.players.flatMap((player) => new Array(player.count).fill(player));
  const gains = new Map(model.players.map((player) => [player, new Map()]));
  for (const { profile, probability } of distribution) {
    const seats = Int32Array.from(profile, (name, seat) => owners[seat].strategies.indexOf(name));
    const base = model.expected(seats);
    owners.forEach((player, seat) => {
      const played = seats[seat];
      const advice = kind === 'swap' ? played : 'any';
      const row = gains.get(player).get(advice) ?? player.strategies.map(() => 0);
      gains.get(player).set(advice, row);
      for (let to = 0; to < row.length; to++) {
        seats[seat] = to;
        row[to] += (probability / player.count) * (model.expected(seats)[seat] - base[seat]);
      }
      seats[seat] = played;
    });
  }
  return Math.max(
    ...[...gains.values()].map((rows) => [...rows.values()].reduce((sum, row) => sum + Math.max(0, ...row), 0)),
  );
}

/** Every way in which the seats of a small game can fall under a mix. */
export function spell({ players }, mix) {
  let distribution = [{ profile: [], probability: 1 }];
  players.forEach(({ count }, p) => {
    for (let seat = 0; seat < count; seat++) {
      distribution = distribution.flatMap(({ profile, probability }) =>
        Object.entries(mix[p]).map(([name, weight]) => ({
          profile: [...profile, name],
          probability: probability * weight,
        })),
      );
    }
  });
  return distribution;
}

/** A mix's true regret in the builtin `crowding`, where a market's utility is linear in the others who choose it. */
export function crowdingTruth(model, [weights]) {
  const [{ count, strategies }] = model.players;
  const earned = strategies.map((name, s) => {
    const alone = Int32Array.from({ length: count }, (_, seat) => (seat === 0 ? s : (s + 1) % strategies.length));
    return model.expected(alone)[0] * (1 - (weights[name] ?? 0));
  });
  return Math.max(...earned) - strategies.reduce((sum, name, s) => sum + (weights[name] ?? 0) * earned[s], 0);
}

/** The true regret of a job's answer. */
export function answerTruth(model, goal, { mix, distribution }) {
  if (mix && model.metrics[0]?.name === 'busiest') return crowdingTruth(model, mix);
  return distributionTruth(model, distribution ?? spell(model, mix), goal === 'correlated' ? 'swap' : 'external');
}
