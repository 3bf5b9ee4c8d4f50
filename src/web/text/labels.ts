const DOTS = '…';

/** The start and the end of a text, in at most `room` characters. */
function ends(text: string, room: number): string {
  if (text.length <= room) return text;
  const head = Math.ceil((room - 1) / 2);
  return text.slice(0, head) + DOTS + text.slice(text.length - (room - 1 - head));
}

function sharedStart(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/** The part of a name around the first place where it differs from all the others. */
function tellingPart(name: string, all: string[], room: number): string {
  if (name.length <= room) return name;
  const differsAt = Math.max(0, ...all.filter((other) => other !== name).map((other) => sharedStart(name, other)));
  const from = Math.max(0, differsAt - Math.floor(room / 3));
  const rest = (from > 0 ? DOTS : '') + name.slice(from);
  return rest.length <= room ? rest : rest.slice(0, room - 1) + DOTS;
}

/** Names cut to about `room` characters, in the first way that keeps them all apart. */
export function shortNames(names: string[], room: number): string[] {
  const distinct = (cut: string[]): boolean => new Set(cut).size === new Set(names).size;
  const byEnds = names.map((name) => ends(name, room));
  if (distinct(byEnds)) return byEnds;
  const byDifference = names.map((name) => tellingPart(name, names, room));
  return distinct(byDifference)
    ? byDifference
    : names.map((name, k) => `${k + 1}: ${ends(name, Math.max(2, room - 4))}`);
}

/** `a`, `a and b`, `a, b and c`. */
export function listOf(items: string[]): string {
  return new Intl.ListFormat('en-GB').format(items);
}
