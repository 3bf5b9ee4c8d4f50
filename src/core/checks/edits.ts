/**
 * Tells whether a simulator has been edited, by asking stored queries again. One mismatch does not show that: in a sound
 * simulator a clock, such as an agent's time limit, may alter a few runs. So a mismatch is followed by more seeds.
 * Mismatches are put down to such slips if they are few, and the simulator is seen to slip again.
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

/** A simulator that slips at the rate `SLIPS` is all but sure to do so among this many answers. They come in steps. */
const ANSWERS_WITHOUT_SLIP = 512;
const STEP = 32;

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

/** Follows each mismatch with the other stored queries of its profile, until the mismatches are too many for slips. */
async function followMismatches(probe: Probe, references: References, first: Replay[]): Promise<Replay[]> {
  const keyOf = ({ old }: Replay): string => profileKey(probe.game, old.seats);
  const all = [...first];
  for (const key of new Set(mismatchesIn(first).map(keyOf))) {
    if (isMoreThanSlips(all)) break;
    all.push(...(await replay(probe, without(references.of(key), all))));
    const own = all.filter((one) => keyOf(one) === key);
    if (isMoreThanSlips(own)) return own;
  }
  return all;
}

function without(queries: SeenQuery[], replays: Replay[]): SeenQuery[] {
  return queries.filter((query) => !replays.some(({ old }) => old === query));
}

function newAnswersIn(replays: Replay[]): SeenQuery[] {
  return mismatchesIn(replays).map(({ now }) => now);
}

/**
 * Asks stored queries until one gets a new answer that does not repeat, which is a slip. Returns the replays if there
 * is none: the mismatches among them then come from an edit that touches few seeds.
 */
async function replaysWithoutSlip(
  probe: Probe,
  references: References,
  earlier: Replay[],
): Promise<Replay[] | undefined> {
  const all = [...earlier];
  for (let latest = earlier; await probe.repeatsAll(newAnswersIn(latest)); all.push(...latest)) {
    if (all.length >= ANSWERS_WITHOUT_SLIP || mismatchesIn(all).length >= CONFIRMATIONS) return all;
    const unasked = without(references.all(), all);
    const next = unasked.length > 0 ? unasked : without(references.all(), mismatchesIn(all));
    latest = await replay(probe, next.slice(0, STEP));
  }
  return undefined;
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
  const replays = await followMismatches(probe, references, first);
  if (isMoreThanSlips(replays)) {
    // A simulator may ignore its seeds at some profiles, or in some event, and that is no change.
    if (await probe.repeatsAll(cycle(newAnswersIn(replays), CONFIRMATIONS))) throw editProblem(probe, replays);
    return false;
  }
  const steady = await replaysWithoutSlip(probe, references, replays);
  if (steady && mismatchesIn(steady).length > 1) throw editProblem(probe, steady);
  return true;
}
