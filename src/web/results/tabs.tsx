import { opensAsLeague } from '../../game/constant-sum.ts';
import { hasEquilibria, hasMatchups } from '../text/games.ts';
import type { Tab } from '../ui/tabs.tsx';
import { EquilibriaView } from './equilibria.tsx';
import { LeaderboardView } from './league/leaderboard.tsx';
import { RankingsView } from './rankings.tsx';
import { mayBeSymmetric } from './simplex/dynamics.ts';
import { DynamicsView } from './simplex/view.tsx';
import { asksForTable, hasTable, type Source } from './source.ts';
import { StrategiesView } from './strategies.tsx';
import { PayoffsView } from './table/view.tsx';
import { WelfareView } from './welfare.tsx';

/** The views of a game's table. Those that would repeat the answer above them, or say nothing, are left out. */
export function tableTabs(source: Source): Tab[] {
  const { game, job } = source;
  if (!hasTable(source)) return [];
  const league = opensAsLeague(game);
  const payoffs = hasMatchups(game) ? 'Matchups' : 'Payoffs';
  const tabs = [
    { id: 'payoffs', title: payoffs, view: <PayoffsView source={source} title={payoffs} /> },
    !(league && (asksForTable(source) || job?.goal.type === 'ranking')) && {
      id: 'leaderboard',
      title: 'Leaderboard',
      view: <LeaderboardView source={source} />,
    },
    { id: 'equilibria', title: 'Equilibria', view: <EquilibriaView source={source} /> },
    mayBeSymmetric(game) && { id: 'dynamics', title: 'Dynamics', view: <DynamicsView source={source} /> },
    (game.constantSum === undefined || job?.goal.type === 'welfare') && {
      id: 'welfare',
      title: 'Welfare',
      view: <WelfareView source={source} />,
    },
    { id: 'rankings', title: 'Alpha-rank', view: <RankingsView source={source} /> },
    { id: 'strategies', title: 'Strategies', view: <StrategiesView source={source} /> },
  ];
  // The other views draw conclusions from bounds, which a refuted job has lost, or from equilibria.
  const kept = job?.refuted ? ['payoffs'] : !hasEquilibria(game) && ['payoffs', 'leaderboard'];
  return tabs.filter((tab) => tab !== false).filter(({ id }) => !kept || kept.includes(id));
}
