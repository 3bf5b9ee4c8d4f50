import type { VNode } from 'preact';
import type { Answer, GoalType, Job } from '../../api/types.ts';
import { useReply } from '../../api/use-reply.ts';
import { restOfNote } from '../../text/service-words.ts';
import { Loaded } from '../../ui/loaded.tsx';
import { BestDesign, bestDesignHeadline } from '../designs/best-design.tsx';
import { ChallengeAnswer } from '../league/challenge-answer.tsx';
import { RankingAnswer } from '../league/ranking-answer.tsx';
import { AtEquilibrium, type WithRanges } from '../parts/at-equilibrium.tsx';
import { Deviations, type Tested } from '../parts/deviations.tsx';
import { IntervalRows } from '../parts/interval-rows.tsx';
import { Equilibria, type Equilibrium, playRow, REGRET } from '../parts/play.tsx';
import { Note } from '../parts/query-card.tsx';
import { callOf, type Source } from '../source.ts';
import { AnswerFrame } from './frame.tsx';
import { PureAnswer, pureHeadline } from './pure.tsx';

interface AnswerView<Found> {
  /** By default, the goal's title. */
  headline?(answer: Found, source: Source): string;
  body(answer: Found, source: Source): VNode;
}

const oneEquilibrium: AnswerView<Partial<Equilibrium> & WithRanges & Tested> = {
  body: ({ regret, ...answer }, source) =>
    !regret ? (
      <p>The job stopped before it had a play to show.</p>
    ) : (
      <>
        <Equilibria source={source} items={[{ ...answer, regret }]} />
        <AtEquilibrium source={source} reply={answer} />
        <Note>{REGRET}</Note>
        <Deviations players={source.game.players} tested={answer} />
      </>
    ),
};

/** A summary says what is proved, which in a refuted job is nothing. */
function summaryOf({ summary }: { summary: string }, { job }: Source): string {
  return job?.refuted ? `${job.title}, by the estimates` : summary;
}

/** How each goal's answer is drawn. That of `utilities` is a whole table, and has `TableAnswer`. */
const views: { [Type in Exclude<GoalType, 'utilities'>]: AnswerView<Answer<Type>> } = {
  'pure-equilibria': {
    headline: (found, source) => pureHeadline(source, found),
    body: (found, source) => <PureAnswer source={source} found={found} />,
  },
  equilibrium: oneEquilibrium,
  regret: oneEquilibrium,
  correlated: oneEquilibrium,
  'coarse-correlated': oneEquilibrium,
  challenge: { headline: summaryOf, body: (answer) => <ChallengeAnswer answer={answer} /> },
  ranking: { headline: summaryOf, body: (answer, source) => <RankingAnswer source={source} answer={answer} /> },
  'best-design': {
    headline: bestDesignHeadline,
    body: (answer, source) => <BestDesign source={source} answer={answer} />,
  },
  welfare: {
    body: ({ value, ...play }, source) => (
      <IntervalRows title="Answer" heads={['Play', 'Welfare']} rows={[{ ...playRow(source, play), value }]} />
    ),
  },
  maximin: {
    body({ value, player, mix, metrics }, source) {
      const own = source.game.players.filter(({ name }) => name === player);
      const row = { ...playRow(source, { mix: [mix], metrics }, own), value };
      return <IntervalRows title="Answer" heads={['Play', 'Most that can be secured']} rows={[row]} />;
    },
  },
};

/** The answer to a job's own question. */
export function GoalAnswer({ source, job }: { source: Source; job: Job }): VNode {
  const call = callOf(source, 'answer');
  const reply = useReply<Answer>(call);
  const { headline, body } = views[job.goal.type as keyof typeof views] as AnswerView<Answer>;
  const title = job.title + (job.status === 'succeeded' ? '' : ': the best so far');
  const note = restOfNote(reply.data?.note, [job.error?.detail, ...job.warnings]);
  return (
    <AnswerFrame
      source={source}
      headline={(reply.data && headline?.(reply.data, source)) ?? title}
      note={note}
      call={call}
    >
      <Loaded reply={reply}>{(answer) => body(answer, source)}</Loaded>
    </AnswerFrame>
  );
}
