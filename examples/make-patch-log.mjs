// Generates patch-log.csv: a made-up card game's matches before and after a patch, as totals per seating.
// Run it with: node make-patch-log.mjs > patch-log.csv
import { createHash } from 'node:crypto';

// The chance that the deck of the row beats that of the column. The patch weakens aggro against combo and mill.
const decks = ['aggro', 'control', 'combo', 'mill'];
const patches = {
  before: [
    [0.5, 0.4, 0.7, 0.8],
    [0.6, 0.5, 0.35, 0.6],
    [0.3, 0.65, 0.5, 0.6],
    [0.2, 0.4, 0.4, 0.5],
  ],
  after: [
    [0.5, 0.4, 0.55, 0.6],
    [0.6, 0.5, 0.35, 0.6],
    [0.45, 0.65, 0.5, 0.6],
    [0.4, 0.4, 0.4, 0.5],
  ],
};
const MATCHES = 800;

const uniform = (...key) => createHash('sha256').update(key.join()).digest().readUInt32BE() / 2 ** 32;

console.log('patch,deck_a,deck_b,wins_a,wins_b');
for (const [patch, chances] of Object.entries(patches)) {
  for (const [i, first] of decks.entries()) {
    for (const [j, second] of decks.entries()) {
      if (i === j) continue;
      let wins = 0;
      for (let match = 0; match < MATCHES; match++) wins += uniform(patch, first, second, match) < chances[i][j];
      console.log([patch, first, second, wins, MATCHES - wins].join());
    }
  }
}
