/**
 * Tells whether a simulator has been edited, by asking stored queries again. One mismatch does not show that: in a sound
 * simulator a clock, such as an agent's time limit, may alter a few runs. So a mismatch is followed by the other stored
 * queries of its profile, and mismatches count only where they are too many for such slips.
 */
import { Problem } from '../../problem.ts';
import { cycle, type Probe } from './probe.ts';
import { profileKey, type SeenQuery } from './query.ts';
import type { References } from './references.ts';

/** The share of answers that may slip, and the chance below which mismatches are not put down to that. */
const SLIPS = 0.01;
const UNLIKELY = 1e-3;

/** Answers that have changed are asked for this many times more, to tell a change from noise. */
const CONFIRMATIONS = 8;

interface Replay {
  old: SeenQuery;
  now: SeenQuery;
  differs: boolean;
}

function mismatchesIn(replays: Replay[]): Replay[] {
  return replays.filter(({ differs }) => differs);
}

function isMoreThanSlips(replays: Replay[]): boolean {
  const mismatches = mismatchesIn(replays).length;
  if (2 * mismatches >= replays.length) return true;
  // The chance of k slips or more among n answers is at most C(n, k) SLIPS^k.
  let chance = 1;
  for (let k = 0; k < mismatches; k++) chance *= (SLIPS * (replays.length - k)) / (k + 1);
  return chance < UNLIKELY;
}

async function replay(probe: Probe, queries: SeenQuery[]): Promise<Replay[]> {
  const answers = await probe.askAgain(queries);
  // Comparing the stored answers with themselves shows the comparison how large values get.
  for (const { values } of queries) probe.same(values, values);
  return queries.map((old, k) => ({ old, now: answers[k], differs: !probe.same(old.values, answers[k].values) }));
}

/** The replays whose mismatches are more than slips, if there are such: all of them, or those of one profile. */
async function confirmMismatches(probe: Probe, references: References, first: Replay[]): Promise<Replay[] | undefined> {
  const keyOf = ({ old }: Replay): string => profileKey(probe.game, old.seats);
  const all = [...first];
  for (const key of new Set(mismatchesIn(first).map(keyOf))) {
    if (isMoreThanSlips(all)) return all;
    const unasked = references.of(key).filter((query) => !first.some(({ old }) => old === query));
    all.push(...(await replay(probe, unasked)));
    const own = all.filter((one) => keyOf(one) === key);
    if (isMoreThanSlips(own)) return own;
  }
  return isMoreThanSlips(all) ? all : undefined;
}

function editProblem(probe: Probe, replays: Replay[]): Problem {
  const mismatches = mismatchesIn(replays);
  const [{ old, now }] = mismatches;
  return new Problem(
    'conflict',
    `The simulator has changed since the stored samples were drawn: ${mismatches.length} of ${replays.length} seeds ` +
      `now give other answers. Profile ${probe.nameOf(old)} with seed ${probe.seedOf(old)} gave ` +
      `${JSON.stringify(old.values)}, and now gives ${JSON.stringify(now.values)}. ` +
      'Start a new job, or restore the simulator and continue this one.',
    { remedy: 'assume-unchanged' },
  );
}

export interface Suspicion {
  /** The simulator has been seen to follow its seeds. */
  honouredSeeds: boolean;
  /** It has been given other parameters, so that a single mismatch is probably no slip. */
  hasNewParams: boolean;
}

/** Throws a Problem if the simulator was edited. Otherwise it returns whether the simulator repeats its answers. */
export async function checkForEdit(probe: Probe, references: References, suspicion: Suspicion): Promise<boolean> {
  const first = await replay(probe, references.spread());
  if (mismatchesIn(first).length === 0) return true;
  const mostlyDiffers = suspicion.honouredSeeds && mismatchesIn(first).length > first.length / 2;
  if (mostlyDiffers || suspicion.hasNewParams) throw editProblem(probe, first);
  const evidence = await confirmMismatches(probe, references, first);
  if (!evidence) return true;
  // A simulator may ignore its seeds at only some profiles, or only in a rare event, and that is no change.
  const newAnswers = mismatchesIn(evidence).map(({ now }) => now);
  if (await probe.repeatsAll(cycle(newAnswers, CONFIRMATIONS))) throw editProblem(probe, evidence);
  return false;
}
