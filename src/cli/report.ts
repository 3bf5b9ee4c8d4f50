import { describeGame } from '../core/replies.ts';
import { hasBox } from '../game/box.ts';
import { guaranteeSentence } from '../goals/guarantee.ts';
import type { Estimate } from '../library/estimate.ts';
import type { Queries } from '../library/queries.ts';
import { Problem } from '../problem.ts';
import { provenanceOf } from '../queries/index.ts';
import type { RatingsReply } from '../queries/ratings.ts';
import type { Game } from '../schemas/game.ts';
import type { JobReply } from '../schemas/job.ts';
import { EXIT } from './exit.ts';
import { leaderboard } from './leaderboard.ts';
import { type Question, questionOf } from './question.ts';
import { render } from './render.ts';
import { bound, count, duration, printable } from './text.ts';

export interface ReportFlags {
  json?: boolean;
  limit?: number;
  query?: string[];
  design?: string;
}

/** What is shown, unasked, of a game that has no pure equilibrium. */
const ONE_MIXED = 'equilibria?concept=nash&limit=1';

const NO_GUARANTEE = 'It has proved nothing of its goal yet.';

const LIKELY = 'A likely interval is asymptotic, and no part of the guarantee.';

function summary(game: Game, job?: JobReply): string[] {
  const { profiles } = describeGame(game);
  const name = game.name === game.id ? 'The game' : printable(game.name);
  const size = Number(profiles) < 1e15 ? count(Number(profiles), 'profile') : 'over 1e15 profiles';
  const title = `${name}: ${game.players.some(hasBox) ? 'continuous strategies' : size}`;
  const { notes = [], examples = [], unfinished = 0 } = game.lastFile ?? {};
  const reading = [
    ...notes.map(printable),
    ...examples.map((example) => `  ${printable(example)}`),
    ...(unfinished > 0 ? [`Not counted: ${count(unfinished, 'unfinished game')}.`] : []),
  ];
  if (game.observed && !job) {
    const unbounded = !game.range && game.observed.bound !== 'normal';
    const advice = 'Its payoffs count as samples, which have no bounds without --range. If they are true, add --exact.';
    const isExact = game.observed.delta === 0;
    return [
      `${title}, ${count(game.observed.observations, 'observation')}.`,
      ...reading,
      ...(isExact ? [] : [unbounded ? advice : guaranteeSentence(provenanceOf({ game }))]),
    ];
  }
  if (!job) return [`${title}, with known payoffs.`, ...reading];
  const { queries, progress, seed, status, epsilon, achievedEpsilon, warnings } = job;
  const reached = Number.isFinite(achievedEpsilon)
    ? `at ε = ${bound(achievedEpsilon as number, 'upper')}`
    : 'with no ε proved';
  return [
    `${title}, ${count(queries, 'query', 'queries')} in ${duration(progress.elapsedSeconds)}, seed ${seed}.`,
    ...(job.aheadQueries > 0
      ? [
          `Besides those, ${count(job.checkQueries)} checked the simulator, and ${count(job.aheadQueries)} were drawn ahead and not used.`,
        ]
      : []),
    ...(status === 'exhausted' && epsilon
      ? [`It stopped ${reached}, short of the ${epsilon} that was asked for.`]
      : []),
    ...warnings.map((warning) => `Warning: ${printable(warning)}`),
    job.guarantee ?? (['search', 'no-regret'].includes(job.algorithm) ? NO_GUARANTEE : guaranteeSentence(job)),
  ];
}

/** An answer's note repeats the job's warnings, which the summary has. */
function withoutWarnings(answer: { note?: string }, warnings: string[] = []): object {
  const note = warnings.reduce((rest, warning) => ` ${rest}`.replace(` ${warning}`, '').trim(), answer.note ?? '');
  return { ...answer, note: note || undefined };
}

/**
 * Prints a job's answer or, where there is no job, the reply to `goal`; and then the reply to each question.
 * One that cannot be answered does not cost the others.
 */
export async function report(
  game: Game,
  results: Estimate | Queries,
  goal: Question | undefined,
  questions: Map<string, Question>,
  { json, query, design, limit = json ? 100_000 : 20 }: ReportFlags,
): Promise<void> {
  const job = 'job' in results ? results.job : undefined;
  const ask = ({ name, input }: Question): Promise<object> => results[name]({ limit, design, ...input });
  async function orProblem(reply: Promise<object>): Promise<object> {
    try {
      return await reply;
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      process.exitCode = EXIT.badInput;
      return { error: error.message };
    }
  }
  const lists = job?.goal.type === 'utilities' && (!game.designs || design !== undefined);
  const answer = goal
    ? await ask(goal)
    : 'answer' in results
      ? await orProblem(
          results
            .answer({ design })
            .then(async (found) => (lists ? { ...found, ...(await results.utilities({ limit, design })) } : found)),
        )
      : undefined;
  const replies: Record<string, object> = {};
  for (const [text, question] of questions) {
    // While matches are unplayed, nearly every one may be an equilibrium, which is no news.
    const hasGaps = ((replies.ratings as RatingsReply | undefined)?.orderedBy ?? 'score') !== 'score';
    if (query || json || !hasGaps) replies[text] = await orProblem(ask(question));
  }
  const hasNoPure = !query && (replies.equilibria as { total?: number } | undefined)?.total === 0;
  if (hasNoPure) replies[ONE_MIXED] = await orProblem(ask(questionOf(ONE_MIXED)));
  if (json) {
    const { simulator: _, ...described } = describeGame(game);
    console.log(JSON.stringify({ game: described, job, answer, replies }));
    return;
  }
  let sections = [
    ...(answer ? [[job?.goal.type ?? goal?.name, withoutWarnings(answer, job?.warnings)] as const] : []),
    ...Object.entries(replies),
  ];
  const ratings = query ? undefined : (replies.ratings as RatingsReply | undefined);
  if (ratings) {
    // A league's ratings come first.
    const rest = sections.filter(([title]) => title !== 'ratings');
    sections = [['ratings', ratings], ...rest];
  }
  const lines = sections.flatMap(([title, reply]) => [
    '',
    printable(`${title}`),
    ...('orderedBy' in reply ? leaderboard(reply as RatingsReply) : render(reply, limit)).map(
      (line) => line && `  ${line}`,
    ),
  ]);
  const footnote = lines.some((line) => line.includes(' likely [')) ? ['', LIKELY] : [];
  console.log([...summary(game, job), ...lines, ...footnote].join('\n'));
}
