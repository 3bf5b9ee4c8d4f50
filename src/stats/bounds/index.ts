import type { BoundName } from '../../schemas/job-settings.ts';
import { bennett } from './bennett.ts';
import { betting } from './betting.ts';
import type { Bound } from './bound.ts';
import { hoeffding } from './hoeffding.ts';
import { normal } from './normal.ts';

export const bounds = { betting, bennett, hoeffding, normal } satisfies Record<BoundName, Bound>;
