import { requireSampled } from '../game/estimate.ts';
import { seatNames, seatOwners } from '../game/game.ts';
import { MAX_INDICES } from '../game/space.ts';
import { Problem } from '../problem.ts';
import type { Source } from '../store/source.ts';
import { distinctLabels, encodeLabel, isPortable } from './labels.ts';
import { MAX_PLAYERS } from './limits.ts';
import { ENCODED_LABELS } from './nfg-read.ts';

/** Gambit cannot read back a backslash. */
const RESERVED = '\\';

function quoted(text: string): string {
  return `"${text.replaceAll('\\', '/').replaceAll('"', '\\"')}"`;
}

/** A game's estimates in Gambit's format, in which every seat is a player. */
export function* writeNfg({ game, estimate: table }: Source): Generator<string> {
  const { space, estimate } = table;
  const owners = [...seatOwners(space.players)];
  const lists = owners.map((p) => space.players[p].strategies);
  const profiles = lists.reduce((product, { length }) => product * length, 1);
  if (profiles * owners.length > MAX_INDICES || owners.length > MAX_PLAYERS) {
    throw new Problem(
      'impossible',
      `format: an .nfg file makes each seat a player, and this one would pass ${MAX_PLAYERS} players or ${MAX_INDICES} payoffs. Use gameanalysis.`,
    );
  }
  requireSampled(table);
  const names = distinctLabels(seatNames(space.players));
  const encoded = ![names, ...lists].flat().every((name) => isPortable(name, RESERVED));
  const list = (labels: string[]): string =>
    `{ ${labels.map((label) => quoted(encoded ? encodeLabel(label, RESERVED) : label)).join(' ')} }`;
  const comment = [game.kind !== 'known' && 'Estimated payoffs, without their bounds.', encoded && ENCODED_LABELS];
  yield `NFG 1 R ${quoted(game.name)} ${list(names)}\n\n{ ${lists.map(list).join('\n')}\n}\n`;
  yield `${quoted(comment.filter(Boolean).join(' '))}\n\n`;

  const seats = new Int32Array(owners.length);
  const sorted = new Int32Array(owners.length);
  const shared = space.players.flatMap(({ count }, p) => {
    const first = owners.indexOf(p);
    return count > 1 ? [sorted.subarray(first, first + count)] : [];
  });
  for (let row = 0; row < profiles; row++) {
    sorted.set(seats);
    for (const part of shared) part.sort();
    const profile = space.fromSeats(sorted);
    const payoffs = owners.map((p, seat) => estimate[space.index(profile, p, seats[seat])]);
    // Gambit refuses the plus in 1e+21.
    yield `${payoffs.join(' ').replaceAll('+', '')}\n`;
    for (let seat = 0; seat < seats.length && ++seats[seat] === lists[seat].length; seat++) seats[seat] = 0;
  }
}
