import type { BlockSource, Blocks } from './blocks.ts';

/** Each design has the blocks that a game without designs would have, under a prefix of its own. */

function prefixOf(design: string): string {
  return `design/${JSON.stringify(design)}/`;
}

export function designSource(blocks: BlockSource, design: string): BlockSource {
  const prefix = prefixOf(design);
  return { get: (key) => blocks.get(prefix + key) };
}

/** Adds one design's blocks to those of the whole game or job. */
export function addDesignBlocks(into: Blocks, design: string, blocks: Blocks): void {
  const prefix = prefixOf(design);
  for (const [key, block] of blocks) into.set(prefix + key, block);
}
