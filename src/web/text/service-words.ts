import { CONCEPTS } from './goals.ts';

/** The service's messages name fields of the API. The page has controls and labels of its own for them. */
const PAGE_TERMS: [api: string | RegExp, page: string][] = [
  ...Object.entries(CONCEPTS).map(([concept, title]): [string, string] => [`the concept "${concept}"`, `“${title}”`]),
  [/(a )?goal\.tolerance/g, '“Regret too small to matter”'],
  [', which the answer gives as play and otherPlay', ''],
  [' (the goal "utilities")', ''],
  ['Add observations of them.', 'Add matches of them.'],
  ['Ratings need no full table, and say', 'The leaderboard needs no full table, and says'],
  ['observedScore', 'the result against those it met'],
];

export function inPageTerms(message: string): string {
  return PAGE_TERMS.reduce((text, [api, page]) => text.replaceAll(api, page), message);
}

/** The first words of the sentences that a view says itself, beside the numbers that they concern. */
const SAID_BY_VIEWS =
  /^(This is only the best answer|The metrics are those of|atEquilibrium bounds|Each design is judged)/;

/** What a reply's note adds to a page that has already `shown` some of it. */
export function restOfNote(note = '', shown: (string | undefined)[] = []): string {
  const rest = shown.reduce((text: string, part = '') => text.replace(part, ''), note);
  const sentences = rest.trim().split(/(?<=\.)\s+/);
  return sentences.filter((sentence) => !SAID_BY_VIEWS.test(sentence)).join(' ');
}
