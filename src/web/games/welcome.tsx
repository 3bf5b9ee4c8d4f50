import type { VNode } from 'preact';
import { ask } from '../api/client.ts';
import type { Game, Job } from '../api/types.ts';
import { go, href } from '../route.ts';
import { ActionButton } from '../ui/action-button.tsx';

const EXAMPLE = {
  name: 'Example: three drivers choose a road',
  simulator: { type: 'builtin', name: 'commute', params: { drivers: 3 } },
};

async function runExample(): Promise<Job> {
  const game = await ask<Game>({ path: 'games', json: EXAMPLE });
  return ask<Job>({ path: 'jobs', json: { gameId: game.id, epsilon: 0.1, seed: 1 } });
}

const STEPS = [
  ['Describe a game', 'Name the players and their strategies, and point to your simulator. Or upload match logs.'],
  ['Ask a question', 'Say what you want to know and how precisely. You see the cost before anything runs.'],
  ['Read the answer', 'Which strategies are stable, which are best, and how sure you can be of each number.'],
];

/** The first page of a service that has no games. */
export function Welcome(): VNode {
  return (
    <section class="card welcome">
      <h2>Find the equilibria of a game that you can only simulate</h2>
      <p class="help lead">
        Equilibrist runs your noisy simulator no more than it must, and tells you how the players would play, with a
        guarantee.
      </p>
      <div class="actions">
        <ActionButton class="primary" work={runExample} onDone={({ id }) => go(href('jobs', id))}>
          Run an example
        </ActionButton>
      </div>
      <p class="help">
        Three drivers each choose a road, and a crowded road is slow. A payoff is minus the minutes of a trip.
      </p>
      <ol>
        {STEPS.map(([title, text]) => (
          <li key={title}>
            <h3>{title}</h3>
            <p class="help">{text}</p>
          </li>
        ))}
      </ol>
    </section>
  );
}
