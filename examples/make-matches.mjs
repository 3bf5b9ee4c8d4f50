// Generates matches.csv, the log of a made-up card game. Run it with: node make-matches.mjs > matches.csv
import { createHash } from 'node:crypto';

// The chance that the deck of the row beats that of the column: three decks in a cycle, and a weak one.
const decks = ['aggro', 'control', 'combo', 'mill'];
const wins = [
  [0.5, 0.3, 0.7, 0.85],
  [0.7, 0.5, 0.3, 0.8],
  [0.3, 0.7, 0.5, 0.8],
  [0.15, 0.2, 0.2, 0.5],
];

console.log('first,second,winner');
for (let match = 0; match < 3000; match++) {
  const random = createHash('sha256').update(String(match)).digest();
  const [first, second] = [random[0] % decks.length, random[1] % decks.length];
  const winner = random.readUInt32BE(4) / 2 ** 32 < wins[first][second] ? first : second;
  console.log([decks[first], decks[second], decks[winner]].join());
}
