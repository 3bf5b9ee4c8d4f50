/**
 * Gambit and gameanalysis take only some ASCII as names. A game with other names is written with all its names
 * percent-encoded, and the file says so, so that they come back as they were.
 */

/** What neither takes: control characters, text outside ASCII, and spaces at an end or in a row. */
const UNPORTABLE = /[^ -~]|^ | $|(?<= ) /u;

/** `reserved` holds the further characters that the format does not take. */
export function isPortable(name: string, reserved: string): boolean {
  return !UNPORTABLE.test(name) && ![...reserved].some((character) => name.includes(character));
}

export function encodeLabel(name: string, reserved: string): string {
  const unsafe = new RegExp(`${UNPORTABLE.source}|[%${reserved.replaceAll('\\', '\\\\')}]`, 'gu');
  return name.replace(unsafe, (character) =>
    Buffer.from(character).toString('hex').toUpperCase().replace(/../g, '%$&'),
  );
}

/** Encodes a label's first character too, where the other tool cannot take the label as a whole. */
export function disguise(encoded: string): string {
  return `%${encoded.charCodeAt(0).toString(16).toUpperCase()}${encoded.slice(1)}`;
}

export function decodeLabel(label: string): string {
  return label.replace(/(%[\dA-F]{2})+/g, (run) => Buffer.from(run.replaceAll('%', ''), 'hex').toString());
}

/** Numbers the empty and the repeated labels, as Gambit does: `x x` becomes `x_1 x_2`. */
export function distinctLabels(labels: readonly string[]): string[] {
  const taken = new Set<string>();
  const repeated = new Set(['', ...labels.filter((label) => taken.size === taken.add(label).size)]);
  const last = new Map<string, number>();
  return labels.map((label) => {
    if (!repeated.has(label)) return label;
    let number = (last.get(label) ?? 0) + 1;
    while (taken.has(`${label}_${number}`)) number++;
    last.set(label, number);
    return `${label}_${number}`;
  });
}
