import { baselineOf, drawAround, everyStrategy, fullDrawCost, profileSource, readDraw } from '../certify/draws.ts';
import type { Draw, Drawn, Play, Proposal, Proposer } from '../certify/proposer.ts';
import { leastRound } from '../contracts/round-size.ts';
import { type GameShape, rangeWidth, seatCount } from '../game/game.ts';
import { sortedSeats } from '../game/seats.ts';
import { mostDrawsInRound } from '../samples/draws.ts';
import type { JobSettings } from '../schemas/job-settings.ts';
import { NO_SAMPLES, withSample } from '../stats/summary.ts';
import { openTrainer, type TrainerState, wantsMix } from './plan.ts';
import { curvesOf, type Stretch, type Trainer } from './trainer.ts';

export interface LearnerPlayState extends TrainerState {
  /** Per player and strategy, running guesses at the mean and the variance of its gain in one draw. */
  means?: number[][];
  noise?: number[][];
  /** Where the answer is a distribution: the profile of each draw, as its seats with commas between. */
  log?: string[];
}

/** The log of play holds at most this many seats, which bounds the answer's size too. */
const MOST_LOGGED = 2 ** 23;

/** The guess at the noise rests on about this latest share of the draws. */
const RECENT = 0.3;

/**
 * Learners play against the simulator. Each draw takes a profile from their mixes, and runs it and all its single
 * deviations. They propose the stretch of their play that has felt least regret.
 */
export class LearnerPlay implements Proposer {
  private readonly game: GameShape;
  private readonly state: LearnerPlayState;
  private readonly trainer: Trainer;
  private readonly tried: number[][];
  private readonly leastRound: number;

  /** `state` is empty at first. The learners then begin with `start`, if it is given. */
  constructor(game: GameShape, settings: JobSettings, state: LearnerPlayState, start?: number[][]) {
    this.game = game;
    this.state = state;
    this.trainer = openTrainer(game.players, settings, { c: rangeWidth(game), start }, state);
    this.tried = everyStrategy(game.players);
    this.leastRound = leastRound(settings);
    if (!wantsMix(settings)) state.log ??= [];
  }

  get shortfall(): string | undefined {
    const { log } = this.state;
    if (this.trainer.finished) return 'The learner has tried all its mixes. Try another, or raise the tolerance.';
    if (!log || log.length * seatCount(this.game.players) < MOST_LOGGED) return undefined;
    return `A job on this game learns from at most ${log.length} draws. Raise the tolerance.`;
  }

  plan(queries: number, random: () => number): Draw[] {
    const { players } = this.game;
    const cost = fullDrawCost(players);
    const wanted = Math.min(Math.max(this.trainer.wanted(), this.leastRound / cost), mostDrawsInRound(this.game, cost));
    const length = this.shortfall ? 0 : Math.min(Math.ceil(wanted), Math.floor(queries / cost));
    const drawProfile = profileSource(players, { mix: this.trainer.mix });
    return Array.from({ length }, () => drawAround(players, drawProfile(random), this.tried));
  }

  learn(draws: Drawn[]): void {
    if (draws.length === 0) return;
    const { game, state, trainer, tried } = this;
    const { mix } = trainer;
    const summaries = tried.map((own) => own.map(() => NO_SAMPLES));
    for (const drawn of draws) {
      state.log?.push(sortedSeats(game.players, drawn.profiles[0]).join());
      readDraw(game.players, drawn, tried).forEach((seen, p) => {
        const baseline = baselineOf(seen, tried[p], mix[p]);
        summaries[p] = summaries[p].map((summary, s) => withSample(summary, seen.earned[s] - baseline));
      });
    }
    const gains = summaries.map((own) => own.map(({ mean }) => mean));
    const variance = summaries.flat().reduce((most, { m2, n }) => Math.max(most, m2 / n), 0);
    // A round may have a single draw, so its squares are taken about the mean gains of the play so far.
    const weight = Math.min(1, draws.length / (RECENT * (trainer.draws + draws.length)));
    const blend = (old: number | undefined, now: number): number => (old ?? now) + weight * (now - (old ?? now));
    const { means, noise } = state;
    state.means = gains.map((own, p) => own.map((gain, s) => blend(means?.[p][s], gain)));
    state.noise = summaries.map((own, p) =>
      own.map(({ n, mean, m2 }, s) => blend(noise?.[p][s], m2 / n + (mean - (means?.[p][s] ?? mean)) ** 2)),
    );
    trainer.observe({ draws: draws.length, gains, variance });
  }

  propose(): Proposal | undefined {
    const [stretch] = this.trainer.bestStretches();
    const { noise } = this.state;
    if (!stretch || !noise) return undefined;
    const draws = stretch.to - stretch.from;
    const gains = stretch.gains.map((own, p) =>
      own.map((mean, s) => ({ mean, error: Math.sqrt(noise[p][s] / draws), variance: noise[p][s] })),
    );
    return { play: this.playOf(stretch), gains };
  }

  private playOf({ from, to, mix }: Stretch): Play {
    const { log } = this.state;
    if (!log) return { mix };
    const times = new Map<string, number>();
    for (const profile of log.slice(from, to)) times.set(profile, (times.get(profile) ?? 0) + 1);
    const lottery = Array.from(times, ([profile, count]) => ({
      seats: profile.split(',').map(Number),
      probability: count / (to - from),
    }));
    return { lottery };
  }

  reject(): void {
    this.trainer.reject();
  }

  curves(): Record<string, number> {
    return curvesOf(this.game.players, this.trainer);
  }
}
