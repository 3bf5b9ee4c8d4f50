import { solveMatrixGame } from '../../src/analysis/nash/zero-sum.ts';

/** The true game written out seat by seat, to check answers by brute force. */
function seatBySeat(model) {
  const seats = model.players.flatMap((player, p) => new Array(player.count).fill({ ...player, p }));
  let profiles = [[]];
  for (const { strategies } of seats) profiles = profiles.flatMap((before) => strategies.map((_, s) => [...before, s]));
  const cache = new Map();
  const pays = (profile) =>
    cache.get(profile.join()) ?? cache.set(profile.join(), model.expected(profile)).get(profile.join());
  const gain = (profile, seat, to) => pays(profile.with(seat, to))[seat] - pays(profile)[seat];
  const parse = (names) => names.map((name, seat) => seats[seat].strategies.indexOf(name));
  return { seats, profiles, pays, gain, parse };
}

const sum = (values) => values.reduce((total, value) => total + value, 0);

/** The regret of weighted profiles. A player's seats are dealt out at random, so their gains are pooled. */
function regretOf({ seats, gain }, play, swap) {
  const regrets = seats.map(({ p, strategies, count }) => {
    const own = [...seats.keys()].filter((seat) => seats[seat].p === p);
    const best = (told) =>
      Math.max(
        0,
        ...strategies.map((_, to) =>
          sum(
            play.flatMap(([profile, chance]) =>
              own.map((seat) => (told(profile[seat]) ? (chance * gain(profile, seat, to)) / count : 0)),
            ),
          ),
        ),
      );
    return swap ? sum(strategies.map((_, from) => best((s) => s === from))) : best(() => true);
  });
  return Math.max(...regrets);
}

/** Whether an answer keeps the promise of its goal in the model's true game. Welfare is the plain mean. */
export function keepsPromise(model, { goal, epsilon }, answer) {
  const game = seatBySeat(model);
  const { seats, profiles, pays, parse } = game;
  const slack = 1e-9;
  const holds = ({ lower, upper }, truth) => lower - slack <= truth && truth <= upper + slack;
  const narrow = (interval, truth) => holds(interval, truth) && interval.upper - interval.lower <= epsilon;
  const small = (interval, truth) => holds(interval, truth) && interval.upper <= epsilon;
  const pureRegret = (profile) =>
    Math.max(...seats.flatMap(({ strategies }, seat) => strategies.map((_, to) => game.gain(profile, seat, to))));
  const mixRegret = () => {
    const chance = (profile) =>
      profile.reduce((product, s, seat) => product * (answer.mix[seats[seat].p][seats[seat].strategies[s]] ?? 0), 1);
    return regretOf(
      game,
      profiles.map((profile) => [profile, chance(profile)]).filter(([, weight]) => weight > 0),
      false,
    );
  };
  switch (goal.type) {
    case 'pure-equilibria': {
      const listed = new Set(answer.items.map(({ profile }) => parse(profile).join()));
      const sorted = (profile) =>
        profile.every((s, seat) => seats[seat].p !== seats[seat - 1]?.p || profile[seat - 1] <= s);
      const all = profiles
        .filter((profile) => sorted(profile) && pureRegret(profile) <= 0)
        .every((profile) => listed.has(profile.join()));
      return all && answer.items.every(({ profile, regret }) => small(regret, pureRegret(parse(profile))));
    }
    case 'equilibrium':
      return small(answer.regret, mixRegret());
    case 'regret':
      return narrow(answer.regret, mixRegret());
    case 'welfare': {
      const mean = (profile) => sum(pays(profile)) / seats.length;
      const best = Math[goal.extreme](...profiles.map(mean));
      return narrow(answer.value, best) && Math.abs(mean(parse(answer.profile)) - best) <= epsilon;
    }
    case 'maximin': {
      const seat = seats.findIndex(({ name }) => name === goal.player);
      const columns = profiles.filter((profile) => profile[seat] === 0);
      const rows = seats[seat].strategies.map((_, s) => columns.map((profile) => pays(profile.with(seat, s))[seat]));
      const { value } = solveMatrixGame(Float64Array.from(rows.flat()), rows.length, columns.length);
      const earned = columns.map((_, c) =>
        sum(seats[seat].strategies.map((name, s) => (answer.mix[name] ?? 0) * rows[s][c])),
      );
      return narrow(answer.value, value) && Math.min(...earned) >= value - epsilon;
    }
    default: {
      const play = answer.distribution.map(({ profile, probability }) => [parse(profile), probability]);
      return small(answer.regret, regretOf(game, play, goal.type === 'correlated'));
    }
  }
}
