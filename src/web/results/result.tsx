import type { VNode } from 'preact';
import { opensAsLeague } from '../../game/constant-sum.ts';
import type { Answer, Game, Job } from '../api/types.ts';
import { useReply } from '../api/use-reply.ts';
import { About } from '../downloads/facts.tsx';
import { named, Select } from '../forms/fields.tsx';
import { useChoice } from '../route.ts';
import { hasOutcomes } from '../text/goals.ts';
import { guaranteeOf } from '../text/guarantee.ts';
import { Loaded } from '../ui/loaded.tsx';
import { type Tab, Tabs } from '../ui/tabs.tsx';
import { GoalAnswer } from './answer/goal.tsx';
import { TableAnswer } from './answer/table.tsx';
import { CompareView } from './designs/compare.tsx';
import { DesignsAnswer } from './designs/outcomes.tsx';
import { LeagueAnswer } from './league/leaderboard.tsx';
import { asksForTable, callOf, designNames, hasTable, type Source, useSource } from './source.ts';
import { tableTabs } from './tabs.tsx';

function answerOf(source: Source): VNode {
  const { game, job } = source;
  if (job && !asksForTable(source)) return <GoalAnswer source={source} job={job} />;
  return opensAsLeague(game) ? <LeagueAnswer source={source} /> : <TableAnswer source={source} />;
}

interface ViewsProps {
  source: Source;
  /** The tab that is open. */
  view?: string;
  /** The page's own tab, after those of the table. */
  last: Tab;
}

function OneGame({ source, view, last }: ViewsProps): VNode {
  return (
    <>
      {answerOf(source)}
      <Tabs base={source.base} open={view} tabs={[...tableTabs(source), last]} />
    </>
  );
}

/** The designs side by side, then what changed between two, and the usual views of any one. */
function DesignViews({ source, view, last, leading }: ViewsProps & { leading: string }): VNode {
  const { game, job, base } = source;
  const names = designNames(game);
  const design = useChoice('design', [leading, ...names]);
  const one = { ...source, design: design.value };
  const ofOneDesign = (content: VNode): VNode => (
    <>
      <div class="controls">
        <Select label="Design" {...design} options={named(names)} />
      </div>
      <div class="stack" key={design.value}>
        <About facts={{ Design: design.value }}>{content}</About>
      </div>
    </>
  );
  const tabs = tableTabs(one).map((tab) => ({ ...tab, view: ofOneDesign(tab.view) }));
  // A league's designs are versions of its rules, and its first question is still who is best.
  const leadsWithOne =
    job?.goal.type !== 'best-design' && (!hasTable(source) || !asksForTable(source) || opensAsLeague(game));
  const across = job?.goal.type === 'best-design' ? answerOf(source) : <DesignsAnswer source={source} />;
  if (hasTable(source) && leadsWithOne && hasOutcomes(game))
    tabs.unshift({ id: 'designs', title: 'Designs', view: across });
  if (hasTable(source) && names.length > 1)
    tabs.unshift({ id: 'compare', title: 'What changed', view: <CompareView source={source} leading={leading} /> });
  return (
    <>
      {leadsWithOne ? ofOneDesign(answerOf(one)) : across}
      <Tabs base={base} open={view} tabs={[...tabs, last]} />
    </>
  );
}

/** The views open on the design that a job has picked, or else on the last: the latest, where designs are patches. */
function Designs(props: ViewsProps): VNode {
  const { game, job } = props.source;
  const picks = job?.goal.type === 'best-design';
  const { data, error } = useReply<Answer<'best-design'>>(picks ? callOf(props.source, 'answer') : undefined);
  const leading = picks && !error ? data?.design : designNames(game).at(-1);
  return <Loaded reply={{ data: leading }}>{(name) => <DesignViews {...props} leading={name} />}</Loaded>;
}

/** What an ended job has found, or what a game's own table shows: the answer first, then the other views. */
export function Result({ game, job, ...rest }: { game: Game; job?: Job } & Omit<ViewsProps, 'source'>): VNode {
  const Views = game.designs ? Designs : OneGame;
  return (
    <About facts={{ Guarantee: guaranteeOf(game, job) }}>
      <Loaded reply={useSource(game, job)}>{(source) => <Views source={source} {...rest} />}</Loaded>
    </About>
  );
}
