import { href, withParams } from '../../route.ts';
import type { Source } from '../source.ts';
import { cursorAt } from './slice.ts';

/** The link that opens the map with a profile's tile held. */
export function tileLink({ game, base, design }: Source, profile: string[]): string {
  return withParams(href(...base, 'payoffs'), { design, tile: cursorAt(game.players, profile).join('-'), held: 'yes' });
}
