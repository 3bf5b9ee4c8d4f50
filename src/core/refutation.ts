import { isDeepStrictEqual } from 'node:util';
import type { Batch } from '../contracts/batch.ts';
import { hasBox, isInBox, pointNamed } from '../game/box.ts';
import { withDesignSeat } from '../game/designs.ts';
import { type GameShape, seatOwners } from '../game/game.ts';
import { type Outlier, Problem } from '../problem.ts';
import type { Disproof, Game } from '../schemas/game.ts';
import type { Job } from '../schemas/job.ts';
import { numberProfiles } from '../simulators/collector.ts';
import type { JobStore } from './job-store.ts';

/**
 * What follows once a simulator has returned a value outside its range. Every bound of every job of that game rested
 * on the range, so all are refuted. The game remembers the query, and each later job asks it again before anything
 * else: otherwise a user could run jobs until one happened to miss the rare value.
 */

export function excludes(game: GameShape, { metric, value }: Outlier): boolean {
  const range = metric === undefined ? game.range : game.metrics.find(({ name }) => name === metric)?.range;
  return range !== undefined && !(range[0] <= value && value <= range[1]);
}

function hasProfile({ players }: GameShape, profile: string[]): boolean {
  return Array.from(seatOwners(players), (p) => players[p]).every((player, seat) =>
    hasBox(player) ? isInBox(player, pointNamed(player, profile[seat])) : player.strategies.includes(profile[seat]),
  );
}

/** Whether the value's profile is one of this game's, and the value lies outside this game's range too. */
function wouldDisprove(outlier: Outlier, game: GameShape): boolean {
  const played = withDesignSeat(game);
  const fits = outlier.profile.length === seatOwners(played.players).length;
  return fits && excludes(game, outlier) && hasProfile(played, outlier.profile);
}

/** The game, and those of its relatives whose simulator would give the same value and whose range excludes it too. */
function gamesDisproved(store: JobStore, game: Game, outlier: Outlier): Game[] {
  const alike = (other: Game): boolean =>
    isDeepStrictEqual(other.simulator, game.simulator) && wouldDisprove(outlier, other);
  return [game, ...store.relatives(game).filter(alike)];
}

/** A game's players and where its simulator is, whatever its strategies and parameters. */
function outlineOf({ players, simulator }: Game): unknown {
  const { type, url, name }: { type?: string; url?: string; name?: string } = simulator ?? {};
  return [players.map((player) => [player.name, player.count]), type, url, name];
}

/**
 * Gives a new game the query that disproved an earlier one like it, so that defining a game again forgets nothing. The
 * simulator may be another after all, so the query is only asked again, and refutes nothing by itself.
 */
export function withEarlierDisproof(game: Game, disproved: Game[]): Game {
  const alike = disproved.filter(
    (other) =>
      other.disproof &&
      isDeepStrictEqual(outlineOf(other), outlineOf(game)) &&
      wouldDisprove(other.disproof.outlier, game),
  );
  const disproof = (alike.findLast(({ name }) => name === game.name) ?? alike.at(-1))?.disproof;
  return game.disproof || !disproof ? game : { ...game, disproof: { ...disproof, checkable: true } };
}

/** A value that came within this many queries is no rare one. This is tuning. */
const FIRST_QUERIES = 32;

/** Whether a later job would meet the value too: by asking for its seed again, or because it is common. */
function isCheckable({ tally, settings }: Job): boolean {
  return tally.repeatable || (tally.queries < FIRST_QUERIES && settings.continueFrom === undefined);
}

/** If `job` failed on a value outside the range, refutes the jobs that rest on that range, and returns their ids. */
export function spreadRefutation(store: JobStore, job: Job): string[] {
  if (!job.error?.outlier) return [];
  const { outlier, detail } = job.error;
  const game = store.game(job.gameId);
  // The remembered query, when it fails again, was asked with the seed of the job that first met it.
  const old = game.disproof;
  const isOld = old?.outlier.sample === outlier.sample && isDeepStrictEqual(old.outlier.profile, outlier.profile);
  const disproof = isOld
    ? { ...old, outlier, detail }
    : { outlier, detail, seed: job.settings.seed, checkable: isCheckable(job) };
  const games = gamesDisproved(store, game, outlier);
  const others = games.flatMap(({ id }) => store.jobsOf(id)).filter(({ id }) => id !== job.id);
  const ids = others.map(({ id }) => id);
  for (const { id } of games) store.changeGame(id, { disproof });
  store.refuteJobs(ids, `Another job has disproved the range that this one relies on. ${detail}`);
  return ids;
}

/** The error of a job that is stopped because another job has refuted it. */
export function refutedByAnother(sentence: string): Problem {
  return new Problem('refuted', sentence, { remedy: 'widen-range' });
}

/** Whether a job's samples cannot be built on. A wrong range spoils only its bounds. */
export function hasSpoiledSamples({ error }: Job): boolean {
  return error?.code === 'refuted' && !error.outlier && error.remedy !== 'widen-range';
}

/** For a job whose simulator ignores seeds: that the disproving query now gives another value shows nothing. */
export function refuseUncheckable(disproof: Disproof | undefined): void {
  if (!disproof || disproof.checkable) return;
  throw refutedByAnother(
    "An earlier job has disproved this game's range, and the simulator ignores seeds, so nothing can show that it " +
      `has been mended. ${disproof.detail}`,
  );
}

/** The query that disproved the game's range, to be asked again. */
export function disprovingQuery(game: GameShape, { outlier, seed }: Disproof): Batch {
  return {
    seed,
    keys: Int32Array.of(0),
    from: Int32Array.of(outlier.sample),
    counts: Int32Array.of(1),
    ...numberProfiles(game, [outlier.profile]),
    keepSamples: false,
    check: true,
  };
}
