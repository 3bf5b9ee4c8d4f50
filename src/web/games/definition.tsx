import type { VNode } from 'preact';
import type { Game } from '../api/types.ts';
import { exact } from '../text/numbers.ts';
import { choicesOf } from '../text/strategies.ts';
import { Card } from '../ui/card.tsx';
import { ShowMore } from '../ui/show-more.tsx';
import { hasParams } from './draft.ts';

function Strategies({ names }: { names: string[] }): VNode {
  return (
    <dd class="profile">
      <ShowMore items={names} first={12}>
        {(shown) =>
          shown.map((name) => (
            <span key={name} class="chip">
              {name}
            </span>
          ))
        }
      </ShowMore>
    </dd>
  );
}

/** A game's players, and where its payoffs come from. */
export function Definition({
  game: { id, players, range, metrics, simulator, constantSum, designs },
}: {
  game: Game;
}): VNode {
  const facts = [
    ['Payoff range', range && `${exact(range[0])} to ${exact(range[1])}`],
    ['Constant sum', constantSum !== undefined && exact(constantSum)],
    ['Designs', designs?.map(({ name }) => name).join(', ')],
    ['Metrics', metrics.map(({ name }) => name).join(', ')],
    ['Simulator', simulator && String(simulator.url ?? simulator.name ?? simulator.type)],
    ['Parameters', hasParams(simulator?.params) && JSON.stringify(simulator?.params)],
  ].filter(([, text]) => text) as [string, string][];
  return (
    <Card title="Players and strategies" call={{ path: `games/${id}` }}>
      <ShowMore items={players} first={10}>
        {(shown) => (
          <dl class="facts">
            {shown.map((player) => (
              <div key={player.name}>
                <dt>
                  {player.count > 1 && `${player.count} × `}
                  {player.name}
                  {player.distinct && ', all distinct'}
                </dt>
                <Strategies names={choicesOf(player)} />
              </div>
            ))}
          </dl>
        )}
      </ShowMore>
      {facts.length > 0 && (
        <dl class="facts ruled">
          {facts.map(([label, text]) => (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{text}</dd>
            </div>
          ))}
        </dl>
      )}
    </Card>
  );
}
