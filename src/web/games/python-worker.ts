import { seatCount } from '../../game/game.ts';
import type { Game } from '../api/types.ts';

/** How long the script waits for a job, so that it may be started first. */
const IDLE_SECONDS = 600;

const MOST_SEATS_IN_EXAMPLE = 6;

/** A script that answers a game's queries. JSON's strings are Python's too, and hold no line break to end a comment. */
export function pythonWorker({ id, players, simulator, designs }: Game, base: string, needsToken: boolean): string {
  const example = players
    .flatMap(({ count, strategies: [first], numeric }) => new Array(count).fill(numeric ? Number(first) : first))
    .slice(0, MOST_SEATS_IN_EXAMPLE);
  const parameters = simulator?.params || designs ? 'profile, seed, params' : 'profile, seed';
  const url = JSON.stringify(new URL('.', base).href.replace(/\/$/, ''));
  const token = needsToken ? ', token=os.environ["EQUILIBRIST_TOKEN"]' : '';
  return `${needsToken ? 'import os\n' : ''}import equilibrist

def simulate(${parameters}):
    # profile has a strategy per seat, as in ${JSON.stringify(example)}.
    # Draw all randomness from seed, and return a list of ${seatCount(players)} payoffs.
    raise NotImplementedError

equilibrist.work(simulate, ${JSON.stringify(id)}, url=${url}${token}, idle=${IDLE_SECONDS})
`;
}
