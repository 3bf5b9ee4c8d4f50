import type { Tab } from '../ui/tabs.tsx';
import { EquilibriaView } from './equilibria.tsx';
import { RankingsView } from './rankings.tsx';
import { mayBeSymmetric } from './simplex/dynamics.ts';
import { DynamicsView } from './simplex/view.tsx';
import type { Source } from './source.ts';
import { StrategiesView } from './strategies.tsx';
import { PayoffsView } from './table/view.tsx';
import { WelfareView } from './welfare.tsx';

/** The views of a game's table. */
export function tableTabs(source: Source): Tab[] {
  const dynamics = { id: 'dynamics', title: 'Dynamics', view: <DynamicsView source={source} /> };
  return [
    { id: 'payoffs', title: 'Payoffs', view: <PayoffsView source={source} /> },
    { id: 'equilibria', title: 'Equilibria', view: <EquilibriaView source={source} /> },
    ...(mayBeSymmetric(source.game) ? [dynamics] : []),
    { id: 'welfare', title: 'Welfare', view: <WelfareView source={source} /> },
    { id: 'rankings', title: 'Rankings', view: <RankingsView source={source} /> },
    { id: 'strategies', title: 'Strategies', view: <StrategiesView source={source} /> },
  ];
}
