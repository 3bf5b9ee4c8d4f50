import type { z } from 'zod';
import type { GameShape, Range } from '../../game/game.ts';
import type { Draw } from '../collector.ts';

/** A generated game, whose true utilities are known. */
export interface Model extends GameShape {
  range: Range;
  /** Each seat's expected utility, for a strategy number per seat. */
  expected(seats: ArrayLike<number>): number[];
  draw: Draw;
}

export interface Builtin<Params extends z.ZodType = z.ZodType> {
  description: string;
  /** Every parameter has a default. */
  params: Params;
  /** It is called to read the game's shape too, so it leaves heavy work until the first draw. */
  create(params: z.output<Params>): Model;
}

export function defineBuiltin<Params extends z.ZodType>(builtin: Builtin<Params>): Builtin<Params> {
  return builtin;
}

export function numbered(prefix: string, length: number): string[] {
  return Array.from({ length }, (_, k) => `${prefix}${k + 1}`);
}
