import { type EditableBlocks, renameBlocks, rewriteJson, type Step } from './step.ts';

/** Who owns each field of what was a table's one `memory`. Earlier steps have taken the other fields. */
const OWNERS: Record<string, string[]> = {
  sampler: ['standing'],
  betting: ['betsFor', 'aim'],
  goal: ['working', 'best', 'solvedAt'],
};

function upgradeTable(blocks: EditableBlocks): void {
  renameBlocks(blocks, 'strays', 'early-runs');
  rewriteJson(blocks, 'table', ({ memory = {}, ceiling: _, ...header }) => {
    const states = { ...header.states };
    for (const [owner, fields] of Object.entries(OWNERS)) {
      const own = fields.filter((field) => field in memory).map((field) => [field, memory[field]]);
      if (own.length > 0) states[owner] = { ...Object.fromEntries(own), ...states[owner] };
    }
    return { ...header, states };
  });
}

/** Each part of a table's owner has a saved state of its own, and samples that arrived early have a plain name. */
export const tableStates: Step = {
  game: ({ blocks }) => upgradeTable(blocks),
  job({ blocks, input }) {
    upgradeTable(blocks);
    upgradeTable(input);
  },
};
