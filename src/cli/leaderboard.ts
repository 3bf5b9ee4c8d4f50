import type { Interval } from '../game/estimate.ts';
import type { RatingsItem, RatingsReply } from '../queries/ratings.ts';
import { columns, count, decimal, interval, printable } from './text.ts';

/** A rank, with the ranks that the bounds allow: `2 (1-4)`. */
function rankText({ estimate, lower, upper }: Interval): string {
  return lower === upper ? String(lower) : `${decimal(estimate)} (${lower}-${upper})`;
}

function eloText({ estimate, lower, upper }: Interval): string {
  const [middle, low, high] = [Math.round(estimate), Math.floor(lower), Math.ceil(upper)].map((value) =>
    decimal(value),
  );
  return lower === upper ? middle : `${middle} [${low}, ${high}]`;
}

/** The reply of `ratings` as lines of text, without the columns that say nothing of this game. */
export function leaderboard({ summary, items, next, total, orderedBy, playNext, note }: RatingsReply): string[] {
  const hasNash = items.some(({ nashWeight }) => nashWeight !== undefined);
  // Where the list goes by Elo, the ranks by score say next to nothing.
  const byElo = orderedBy === 'elo';
  const hasScores = items.some(({ score }) => !Number.isNaN(score.estimate));
  const fields: [label: string, text: (item: RatingsItem) => string | false | undefined][] = [
    ['rank', ({ rank }) => !byElo && rankText(rank)],
    ['rank by Elo', ({ eloRank }) => byElo && eloRank && rankText(eloRank)],
    ['strategy', ({ strategy }) => printable(strategy)],
    ['samples', ({ samples }) => samples > 0 && count(samples)],
    ['score', ({ score }) => hasScores && interval(score)],
    ['observed score', ({ observedScore }) => orderedBy !== 'score' && interval(observedScore)],
    ['Elo (asymptotic)', ({ elo }) => elo && eloText(elo)],
    ['rank by Elo', ({ eloRank }) => !byElo && eloRank && rankText(eloRank)],
    ['Nash average', ({ nashAverage }) => hasNash && nashAverage && interval(nashAverage)],
    ['Nash weight', ({ nashWeight }) => nashWeight !== undefined && decimal(nashWeight, 3)],
    ['group', ({ group }) => group?.toString()],
  ];
  const shown = fields.filter(([, text]) => items.some(text));
  const rows = items.map((item) => shown.map(([, text]) => text(item) || ''));
  const lines = [printable(summary), '', ...columns([shown.map(([label]) => label), ...rows])];
  if (next) lines.push(`… and more, ${count(total)} in all. Raise --limit to see them.`);
  if (note) lines.push('', printable(note));
  const pairings = (playNext ?? []).slice(0, 5).map((pair) => pair.join(' against '));
  if (pairings.length > 0) lines.push(printable(`Play next: ${pairings.join('; ')}.`));
  return lines;
}
