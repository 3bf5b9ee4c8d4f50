import type { VNode } from 'preact';
import { currentToken } from '../api/token.ts';
import type { Game } from '../api/types.ts';
import { Card } from '../ui/card.tsx';
import { Code } from '../ui/code.tsx';
import { pythonWorker } from './python-worker.ts';

/** For a game whose simulator is external: how to answer its jobs' queries. */
export function WorkerLines({ game }: { game: Game }): VNode | null {
  if (game.simulator?.type !== 'external') return null;
  return (
    <Card
      title="Run the queries from Python"
      help="The service calls nobody for this game. Fill in your simulation and run these lines, on as many machines as you like: each is a taker of the job’s work. They follow an edit that keeps the samples. After “Start afresh”, paste the new lines."
    >
      <Code text={pythonWorker(game, document.baseURI, currentToken() !== null)} />
    </Card>
  );
}
