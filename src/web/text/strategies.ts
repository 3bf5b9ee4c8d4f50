import { hasBox, pointNamed, sidesOf } from '../../game/box.ts';
import type { Player } from '../api/types.ts';
import { exact, fixed } from './numbers.ts';

/** A point of a box is shown to about this share of each side. */
const RESOLUTION = 1 / 1000;

function sideValue(value: number, [low, high]: [number, number]): string {
  return fixed(value, Math.max(0, Math.round(-Math.log10(RESOLUTION * (high - low)))));
}

/** A strategy's name, or a point of a box in short, as in `shade 0.62, curve 0.10`. */
export function strategyText(player: Player, name: string): string {
  if (!hasBox(player)) return name;
  const sides = sidesOf(player);
  const values = pointNamed(player, name).map((value, side) => sideValue(value, sides[side]));
  return player.parameters
    ? Object.keys(player.parameters)
        .map((parameter, side) => `${parameter} ${values[side]}`)
        .join(', ')
    : values[0];
}

/** The strategies to choose from: a list's names, or the range of each side of a box. */
export function choicesOf({ strategies, interval, parameters }: Player): string[] {
  const span = ([low, high]: [number, number]): string => `${exact(low)} to ${exact(high)}`;
  if (interval) return [`any number from ${span(interval)}`];
  return parameters ? Object.entries(parameters).map(([name, side]) => `${name}: ${span(side)}`) : strategies;
}
