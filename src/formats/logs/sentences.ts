/** The matches of a file that a reply shows, so that a wrong reading is seen at once. */
export const EXAMPLES = 3;

const MOST_SEATS_SHOWN = 8;

function shorten(parts: string[]): string {
  const rest = parts.length - MOST_SEATS_SHOWN;
  return parts.slice(0, MOST_SEATS_SHOWN).join(', ') + (rest > 0 ? ` and ${rest} more` : '');
}

function describe(names: string[], utilities: number[], isPayoff: boolean): string {
  const winner = utilities.indexOf(1);
  if (!isPayoff && winner >= 0) return `${names[winner]} beat ${shorten(names.toSpliced(winner, 1))}`;
  if (!isPayoff && utilities.every((utility) => utility === utilities[0]))
    return `${names[0]} drew with ${shorten(names.slice(1))}`;
  return shorten(names.map((name, seat) => `${name} earned ${Number(utilities[seat].toPrecision(6))}`));
}

/** A match as a sentence, such as "line 2: ash beat bay". */
export function sentenceOf(
  line: number,
  names: string[],
  utilities: number[],
  count: number,
  isPayoff: boolean,
): string {
  return `line ${line}: ${describe(names, utilities, isPayoff)}${count > 1 ? ` (${count} times)` : ''}`;
}

/** A contest as a sentence. `places` count from 1, and ties have the same. */
export function placementSentence(line: number, names: string[], places: number[]): string {
  if (names.length === 2)
    return sentenceOf(
      line,
      names,
      places.map((place, seat) => (Math.sign(places[1 - seat] - place) + 1) / 2),
      1,
      false,
    );
  const order = [...names.keys()].sort((a, b) => places[a] - places[b]);
  return `line ${line}: ${shorten(order.map((seat, k) => `${names[seat]} ${k === 0 ? 'took place ' : ''}${places[seat]}`))}`;
}
