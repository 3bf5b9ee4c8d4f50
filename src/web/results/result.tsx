import type { VNode } from 'preact';
import { isLeague } from '../../game/constant-sum.ts';
import type { Game, Job } from '../api/types.ts';
import { Loaded } from '../ui/loaded.tsx';
import { type Tab, Tabs } from '../ui/tabs.tsx';
import { GoalAnswer } from './answer/goal.tsx';
import { TableAnswer } from './answer/table.tsx';
import { LeagueAnswer } from './league/leaderboard.tsx';
import { asksForTable, type Source, useSource } from './source.ts';
import { tableTabs } from './tabs.tsx';

function answerOf(source: Source): VNode {
  const { game, job } = source;
  if (job && !asksForTable(source)) return <GoalAnswer source={source} job={job} />;
  return isLeague(game.players) ? <LeagueAnswer source={source} /> : <TableAnswer source={source} />;
}

interface Props {
  game: Game;
  job?: Job;
  /** The tab that is open. */
  view?: string;
  /** The page's own tab, after those of the table. */
  last: Tab;
}

/** What an ended job has found, or what a game's own table shows: the answer first, then the other views. */
export function Result({ game, job, view, last }: Props): VNode {
  return (
    <Loaded reply={useSource(game, job)}>
      {(source) => (
        <>
          {answerOf(source)}
          <Tabs base={source.base} open={view} tabs={[...tableTabs(source), last]} />
        </>
      )}
    </Loaded>
  );
}
