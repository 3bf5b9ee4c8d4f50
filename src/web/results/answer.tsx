import type { ComponentChildren, VNode } from 'preact';
import type { PureReply } from '../../queries/equilibria.ts';
import type { Call } from '../api/call.ts';
import type { Answer, Game, GoalType, Job, Page, Sent } from '../api/types.ts';
import { useReply } from '../api/use-reply.ts';
import { jobGuarantee } from '../text/guarantee.ts';
import { count, counted } from '../text/numbers.ts';
import { Curl } from '../ui/curl.tsx';
import { Loaded } from '../ui/loaded.tsx';
import { IntervalRows } from './parts/interval-rows.tsx';
import { Equilibria, type Equilibrium, Play, REGRET } from './parts/play.tsx';
import { Note } from './parts/query-card.tsx';
import type { Source } from './source.ts';

const SHOWN = 3;

const PURE = 'In a pure equilibrium each player keeps to one strategy, and none gains by switching alone.';

const POSSIBLE = 'A possible one is not ruled out by the samples so far.';

interface FrameProps {
  headline: string;
  guarantee: string;
  call: Call;
  children: ComponentChildren;
}

function Frame({ headline, guarantee, call, children }: FrameProps): VNode {
  return (
    <section class="card answer" aria-label="Answer">
      <div>
        <h2>{headline}</h2>
        <p class="guarantee">{guarantee}</p>
      </div>
      {children}
      <Curl call={call} />
    </section>
  );
}

function pureHeadline(items: Equilibrium[], total: number): string {
  if (total === 0) return 'This game has no pure equilibrium';
  const certain = items.filter((item) => item.certain).length;
  const found = counted(certain, 'pure equilibrium', 'pure equilibria');
  if (certain === total) return `This game has ${found}`;
  if (certain > 0) return `This game has ${found}, and perhaps ${count(total - certain)} more`;
  return total === 1 ? 'One profile may be a pure equilibrium' : `${count(total)} profiles may be pure equilibria`;
}

/** The first thing to know of a whole table: its pure equilibria, or else a mixed one. */
export function TableAnswer({ source: { game, path }, guarantee }: { source: Source; guarantee: string }): VNode {
  const pureCall = { path: `${path}/equilibria` };
  const pure = useReply<Sent<PureReply>>(pureCall);
  const mixedCall = pure.data?.total === 0 ? { ...pureCall, query: { concept: 'nash', limit: 1 } } : undefined;
  const mixed = useReply<Page<Equilibrium> & { note?: string }>(mixedCall);
  const headline = pure.data ? pureHeadline(pure.data.items, pure.data.total) : 'Equilibria';
  return (
    <Frame headline={headline} guarantee={guarantee} call={mixedCall ?? pureCall}>
      <Loaded<Page<Equilibrium>> reply={mixedCall ? mixed : pure}>
        {({ items }) => (
          <>
            {items.length > 0 && <Equilibria players={game.players} items={items} first={SHOWN} />}
            <Note>
              {mixedCall
                ? (mixed.data?.note ??
                  'So players must pick at random. This mix shows how often to pick each strategy.')
                : PURE}{' '}
              {REGRET} {items.some(({ certain }) => certain === false) && POSSIBLE}
            </Note>
          </>
        )}
      </Loaded>
    </Frame>
  );
}

type AnswerView<Type extends GoalType> = (answer: Answer<Type>, game: Game) => VNode;

function equilibriumList(found: Equilibrium[], { players }: Game, note = ''): VNode {
  return (
    <>
      {found.length > 0 && <Equilibria players={players} items={found} first={SHOWN} />}
      <Note>
        {note} {REGRET} {found.some(({ certain }) => certain === false) && POSSIBLE}
      </Note>
    </>
  );
}

const oneEquilibrium = (answer: Equilibrium, game: Game): VNode => equilibriumList([answer], game);

/** The goal `utilities` is answered by `TableAnswer`. */
const views: { [Type in Exclude<GoalType, 'utilities'>]: AnswerView<Type> } = {
  'pure-equilibria': ({ items }, game) => equilibriumList(items, game, PURE),
  equilibrium: oneEquilibrium,
  regret: oneEquilibrium,
  correlated: oneEquilibrium,
  'coarse-correlated': oneEquilibrium,
  welfare: ({ value, ...play }, { players }) => (
    <IntervalRows heads={['Play', 'Welfare']} rows={[{ label: <Play players={players} play={play} />, value }]} />
  ),
  maximin: ({ value, player, mix, metrics }, game) => {
    const label = <Play players={game.players.filter(({ name }) => name === player)} play={{ mix: [mix], metrics }} />;
    return <IntervalRows heads={['Play', 'Most that can be secured']} rows={[{ label, value }]} />;
  },
};

/** The answer to a job's own question. */
export function GoalAnswer({ game, job }: { game: Game; job: Job }): VNode {
  const call = { path: `jobs/${job.id}/answer` };
  const reply = useReply<Answer>(call);
  const { items } = (reply.data ?? {}) as { items?: Equilibrium[] };
  const view = views[job.goal.type as keyof typeof views] as AnswerView<GoalType>;
  const title = job.title + (job.status === 'succeeded' ? '' : ': the best so far');
  return (
    <Frame headline={items ? pureHeadline(items, items.length) : title} guarantee={jobGuarantee(job)} call={call}>
      <Loaded reply={reply}>{(answer) => view(answer, game)}</Loaded>
    </Frame>
  );
}
