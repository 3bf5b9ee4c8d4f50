import { requireSampled } from '../game/estimate.ts';
import { seatNames, seatOwners } from '../game/game.ts';
import { MAX_INDICES } from '../game/space.ts';
import { Problem } from '../problem.ts';
import type { Source } from '../queries/source.ts';
import { refutationOf } from '../schemas/job.ts';
import { disguise, distinctLabels, encodeLabel, isPortable } from './labels.ts';
import { MAX_PLAYERS } from './limits.ts';
import { ENCODED_LABELS, ESTIMATED_PAYOFFS } from './nfg-read.ts';

/** Gambit cannot read back a backslash. */
const RESERVED = '\\';

function quoted(text: string): string {
  return `"${text.replaceAll('\\', '/').replaceAll('"', '\\"')}"`;
}

/**
 * Works around a bug in Gambit 16.7. It labels a list "1", "2", … and then renames each item in turn, refusing a name
 * that a later item still has. So it cannot read { "2" "3" }.
 */
function clashesWithDefault(label: string, position: number, labels: string[]): boolean {
  return /^[1-9]\d*$/.test(label) && Number(label) > position + 1 && Number(label) <= labels.length;
}

function encodeLabels(labels: string[]): string[] {
  return labels.map((label, k) =>
    clashesWithDefault(label, k, labels) ? disguise(label) : encodeLabel(label, RESERVED),
  );
}

/** A game's estimates in Gambit's format, in which every seat is a player. */
export function* writeNfg({ game, job, estimate: table }: Source): Generator<string> {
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
  const encoded = [names, ...lists].some(
    (labels) => labels.some(clashesWithDefault) || !labels.every((label) => isPortable(label, RESERVED)),
  );
  const list = (labels: string[]): string => `{ ${(encoded ? encodeLabels(labels) : labels).map(quoted).join(' ')} }`;
  const comment = [game.kind !== 'known' && ESTIMATED_PAYOFFS, job && refutationOf(job), encoded && ENCODED_LABELS];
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
