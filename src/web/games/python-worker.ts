import { hasBox, namePoint, type Strategy, sidesOf, strategyOf } from '../../game/box.ts';
import { seatCount } from '../../game/game.ts';
import type { Game, Player } from '../api/types.ts';
import { hasParams } from './draft.ts';

/** How long the script waits for a job, so that it may be started first. */
const IDLE_SECONDS = 600;

const MOST_SEATS_IN_EXAMPLE = 6;

function someStrategy(player: Player): Strategy {
  const corner = sidesOf(player).map(([low]) => low);
  return strategyOf(player, hasBox(player) ? namePoint(player, corner) : player.strategies[0]);
}

/** What the function must return, as Python. */
function outcomeShape({ players, metrics }: Game): string {
  const seats = seatCount(players);
  const payoffs =
    seats <= MOST_SEATS_IN_EXAMPLE
      ? `[${Array.from({ length: seats }, (_, seat) => `payoff_${seat + 1}`).join(', ')}]`
      : `[payoff_1, ..., payoff_${seats}]`;
  if (metrics.length === 0) return payoffs;
  const values = metrics.map(({ name }, m) => `${JSON.stringify(name)}: metric_${m + 1}`);
  return `{"utilities": ${payoffs}, "metrics": {${values.join(', ')}}}`;
}

/** A script that answers a game's queries. JSON's strings are Python's too, and hold no line break to end a comment. */
export function pythonWorker(game: Game, base: string, needsToken: boolean): string {
  const { id, players, simulator, designs } = game;
  const example = players
    .flatMap((player) => new Array(player.count).fill(someStrategy(player)))
    .slice(0, MOST_SEATS_IN_EXAMPLE);
  const parameters = hasParams(simulator?.params) || designs ? 'profile, seed, params' : 'profile, seed';
  const url = JSON.stringify(new URL('.', base).href.replace(/\/$/, ''));
  const token = needsToken ? ', token=os.environ["EQUILIBRIST_TOKEN"]' : '';
  return `# Install the package once, from the folder python of Equilibrist:
#   pip install ./python                               (in a clone)
#   pip install "$(npm root -g)/equilibrist/python"    (where npm installed it)
${needsToken ? 'import os\n' : ''}import equilibrist

def simulate(${parameters}):
    # profile has a strategy per seat, as in ${JSON.stringify(example)}.
    # Draw all randomness from seed, and replace the raise by
    # return ${outcomeShape(game)}
    raise NotImplementedError

equilibrist.work(simulate, ${JSON.stringify(id)}, url=${url}${token}, idle=${IDLE_SECONDS}, follow=True)
`;
}
