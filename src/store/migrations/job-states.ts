import { jsonBlock, readJsonBlock } from '../../contracts/blocks.ts';
import { type EditableBlocks, type OldJson, rewriteJson, type Step, type StoredJob } from './step.ts';

/** Where the draws of format 3 begin. No earlier format came near it. */
const FIRST_DRAW = 2 ** 30 + 2 ** 24;

function under(blocks: EditableBlocks, prefix: string): EditableBlocks {
  return {
    keys: () => [...blocks.keys()].filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length)),
    get: (key) => blocks.get(prefix + key),
    set: (key, block) => blocks.set(prefix + key, block),
    delete: (key) => blocks.delete(prefix + key),
  };
}

/** Visits the blocks of each of a job's designs, or the job's own if its game has none. */
export function inEveryDesign(
  { game, blocks }: StoredJob,
  change: (blocks: EditableBlocks, design: number) => void,
): void {
  const prefixes: string[] = game.designs?.map(({ name }: OldJson) => `design/${JSON.stringify(name)}/`) ?? [''];
  for (const [design, prefix] of prefixes.entries()) change(under(blocks, prefix), design);
}

/** Sets a part of the state of the job `jobId`. Under another job's id, it is one that this job inherits. */
export function addStatePart(blocks: EditableBlocks, jobId: string, name: string, part: object): void {
  const state = readJsonBlock<OldJson>(blocks, 'state');
  const parts = state?.jobId === jobId ? state.parts : {};
  blocks.set('state', jsonBlock({ jobId, parts: { ...parts, [name]: part } }));
}

function moveTableStates(blocks: EditableBlocks, jobId: string): void {
  const { owner, states = {} } = readJsonBlock<OldJson>(blocks, 'table') ?? {};
  if (owner !== jobId) return;
  const { sampler: { refuted, pairsWorthwhile } = {} as OldJson, betting, goal } = states;
  addStatePart(blocks, jobId, 'table', { refuted, pairsWorthwhile });
  if (betting) addStatePart(blocks, jobId, 'betting', betting);
  if (goal) addStatePart(blocks, jobId, 'goal', goal);
}

/** A round of scattered samples that was left open has a gap, so no more may follow it. */
function tidyTable(blocks: EditableBlocks): void {
  rewriteJson(blocks, 'table', ({ states: _, reach: __, seen: ___, scattered, ...header }) => ({
    ...header,
    scattered: scattered === 'open' ? 'ended' : scattered,
  }));
  for (const key of [...blocks.keys()])
    if (key === 'seenElsewhere' || key.startsWith('scattered/open/')) blocks.delete(key);
}

/** A method's state, the seeds that have been seen and the queries of each design leave the table for blocks of their own. */
export const jobStates: Step = {
  job(stored) {
    const { job, blocks } = stored;
    const designs = readJsonBlock<OldJson>(blocks, 'designs');
    const ownDesigns = designs?.jobId === job.id ? designs : undefined;
    const seeds = { jobId: '', tableOrigin: 0, table: designs?.tableReach ?? 0, draws: FIRST_DRAW };
    let hasTable = false;
    inEveryDesign(stored, (own, design) => {
      const header = readJsonBlock<OldJson>(own, 'table');
      const { origin = 0, reach = 0, seen = 0 } = header ?? {};
      hasTable ||= header !== undefined;
      seeds.tableOrigin = Math.max(seeds.tableOrigin, origin);
      seeds.table = Math.max(seeds.table, origin, reach, seen, readJsonBlock<number>(own, 'seenElsewhere') ?? 0);
      const queries = stored.game.designs ? (ownDesigns?.queries[design] ?? 0) : job.tally.queries;
      own.set('spent', jsonBlock({ jobId: job.id, queries }));
      moveTableStates(own, job.id);
      tidyTable(own);
    });
    if (hasTable) blocks.set('seeds', jsonBlock(seeds));
    blocks.delete('designs');
  },
};
