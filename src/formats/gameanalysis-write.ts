import { Problem } from '../problem.ts';
import type { Source } from '../queries/source.ts';
import { refutationOf } from '../schemas/job.ts';
import type { OwnNotes } from './gameanalysis-read.ts';
import { MAX_JSON_VALUES } from './json.ts';
import { disguise, encodeLabel, isPortable } from './labels.ts';

const RESERVED_IN_ROLES = ';:';
const RESERVED_IN_STRATEGIES = ';,';

/** Works around a bug in gameanalysis: `profpay_from_json` takes a profile with such a key for another shape, and crashes. */
const RESERVED_ROLES = ['players', 'observations', 'symmetry_groups'];

/** A game's estimates as the type `game.1`. A profile without samples is left out, and an unknown payoff is null. */
export function* writeGameanalysis({ game, job, estimate: { space, estimate } }: Source): Generator<string> {
  const { players } = space;
  const encoded = !players.every(
    ({ name, strategies }) =>
      !RESERVED_ROLES.includes(name) &&
      isPortable(name, RESERVED_IN_ROLES) &&
      strategies.every((label) => isPortable(label, RESERVED_IN_STRATEGIES)),
  );
  const label = (name: string, reserved: string): string => (encoded ? encodeLabel(name, reserved) : name);
  const roles = players.map(({ name }) =>
    RESERVED_ROLES.includes(name) ? disguise(name) : label(name, RESERVED_IN_ROLES),
  );
  const strategies = players.map((player) => player.strategies.map((name) => label(name, RESERVED_IN_STRATEGIES)));
  const byRole = (values: unknown[]): object => Object.fromEntries(roles.map((role, p) => [role, values[p]]));
  const notes: OwnNotes = {
    order: players.map(({ name }) => name),
    exact: game.kind === 'known',
    encoded,
    refuted: job && refutationOf(job),
  };
  const head = {
    type: 'game.1',
    name: game.name,
    players: byRole(players.map(({ count }) => count)),
    strategies: byRole(strategies),
    equilibrist: notes,
  };
  yield `${JSON.stringify(head).slice(0, -1)},"profiles":[`;

  const keys = roles.map((role) => JSON.stringify(role));
  const quoted = strategies.map((names) => names.map((name) => JSON.stringify(name)));
  let values = 20 + 4 * roles.length + strategies.flat().length;
  let separator = '\n';
  for (let profile = 0; profile < space.profiles; profile++) {
    if (estimate.subarray(space.firstIndex[profile], space.firstIndex[profile + 1]).every(Number.isNaN)) continue;
    const slots = space.slots(profile);
    values += 1 + roles.length + 4 * slots.length;
    if (values > MAX_JSON_VALUES) {
      throw new Problem(
        'impossible',
        `format: this game makes over ${MAX_JSON_VALUES} JSON values, too many to read back. Use nfg.`,
      );
    }
    let text = '';
    slots.forEach(({ index, player, strategy, seats }, k) => {
      const opening = slots[k - 1]?.player === player ? ',' : `${k > 0 ? '],' : ''}${keys[player]}:[`;
      text += `${opening}[${quoted[player][strategy]},${seats},${JSON.stringify(estimate[index])}]`;
    });
    yield `${separator}{${text}]}`;
    separator = ',\n';
  }
  yield '\n]}\n';
}
