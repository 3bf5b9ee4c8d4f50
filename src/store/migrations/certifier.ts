import { jsonBlock, readJsonBlock } from '../../contracts/blocks.ts';
import { type EditableBlocks, type OldJson, renameBlocks, rewriteJson, type Step, type StoredJob } from './step.ts';

/** The first sample number and the size of the certificates' range, in format 2. */
const FIRST = 3 * 2 ** 29;
const SIZE = 2 ** 29 - 1;

function deleteBlocks(blocks: EditableBlocks, name: string): void {
  for (const key of [...blocks.keys()]) if (key === name || key.startsWith(`${name}/`)) blocks.delete(key);
}

/** An attempt under way keeps its gains. Its open round is drawn again, since draws now pick their profiles otherwise. */
function reopenAttempt(blocks: EditableBlocks, options: OldJson, play: OldJson): OldJson {
  deleteBlocks(blocks, 'certificate/round');
  rewriteJson(blocks, 'certificate', ({ queries, draws, round }) => ({ queries, draws, round }));
  blocks.set('certifier/frozen', jsonBlock({ play }));
  return { open: true, latest: { ...options, samples: FIRST + SIZE - options.firstSample } };
}

function setCertifier(blocks: EditableBlocks, state: OldJson): void {
  blocks.set('certifier', jsonBlock({ open: false, foundBy: 0, question: '', reusable: [], ...state }));
}

function upgradeLearners({ blocks }: StoredJob): void {
  const old = readJsonBlock<OldJson>(blocks, 'simulated');
  if (!old) return;
  const { jobId, learned, tested, open, due, attempts, attempt, foundBy, recorded } = old;
  const { warnings, ...outlook } = old.standing;
  const underWay = attempt && reopenAttempt(blocks, attempt, readJsonBlock(blocks, 'simulated/subject'));
  setCertifier(blocks, { jobId, taken: tested, draws: tested, attempts, foundBy, ...underWay });
  blocks.set(
    'learning',
    jsonBlock({ jobId, taken: learned, open, due, proposals: attempts, noise: 0, recorded, outlook }),
  );
  blocks.set('proposals', jsonBlock({ jobId, outlook, warnings }));
  deleteBlocks(blocks, 'simulated');
}

function upgradeTable({ blocks, game }: StoredJob): void {
  rewriteJson(blocks, 'table', (header) => {
    const { attempts, notBefore, draws = 0, test } = header.memory ?? {};
    if (notBefore === undefined) return;
    header.states = { ...header.states, certificates: { notBefore } };
    const mix = test?.candidate.map((weights: number[], p: number) =>
      Object.fromEntries(
        game.players[p].strategies.flatMap((name: string, s: number) => (weights[s] > 0 ? [[name, weights[s]]] : [])),
      ),
    );
    const underWay = test && reopenAttempt(blocks, test.options, { mix });
    const own = test ? readJsonBlock<OldJson>(blocks, 'certificate').draws : 0;
    setCertifier(blocks, { jobId: header.owner, taken: 0, draws: draws + own, attempts: attempts ?? 0, ...underWay });
  });
}

/** Tables and learners each kept their own attempts to certify a candidate. One certifier now does. */
export const certifier: Step = {
  job(stored) {
    upgradeLearners(stored);
    upgradeTable(stored);
    // Learners that try mix after mix were called searches, which now means something else.
    renameBlocks(stored.blocks, 'search', 'trials');
  },
};
