import { doublesOf, readJsonBlock } from '../../contracts/blocks.ts';
import { ProfileSpace } from '../../game/space.ts';
import { addStatePart, inEveryDesign } from './job-states.ts';
import type { EditableBlocks, OldJson, Step } from './step.ts';

/** What searches, learners and certificates kept, with the parts and pages under each name. */
const OLD_BLOCKS = [
  'certificate',
  'certifier',
  'finding',
  'learning',
  'log',
  'on-table',
  'play',
  'proposals',
  'replies',
  'stage',
  'trials',
];

/** The seats in a page of the learners' log. */
const PAGE = 16_384;

/** The profiles of the learners' draws `from` to `to - 1`, each as likely as the others. */
function loggedLottery(blocks: EditableBlocks, width: number, [from, to]: number[]): OldJson[] {
  const pages: Uint16Array[] = [];
  function seatAt(at: number): number {
    const page = Math.floor(at / PAGE);
    pages[page] ??= new Uint16Array(Uint8Array.from(blocks.get(`log/${page}`) as Uint8Array).buffer);
    return pages[page][at % PAGE];
  }
  const times = new Map<string, number>();
  for (let draw = from; draw < to; draw++) {
    const profile = Array.from({ length: width }, (_, seat) => seatAt(draw * width + seat)).join();
    times.set(profile, (times.get(profile) ?? 0) + 1);
  }
  return Array.from(times, ([seats, count]) => ({
    seats: seats.split(',').map(Number),
    probability: count / (to - from),
  }));
}

/** A play by strategy numbers. It was a mix or a distribution by names, a stretch of the log, or a table's profiles. */
function playOf(blocks: EditableBlocks, players: OldJson[], { mix, distribution, draws }: OldJson): OldJson {
  const seatPlayers = players.flatMap((player) => new Array(player.count).fill(player));
  const weightsOf = (own: OldJson, p: number): number[] =>
    players[p].strategies.map((name: string) => (Object.hasOwn(own, name) ? own[name] : 0));
  if (mix) return { mix: mix.map(weightsOf) };
  if (draws) return { lottery: loggedLottery(blocks, seatPlayers.length, draws) };
  if (distribution) {
    const numbers = (profile: string[]): number[] => profile.map((name, k) => seatPlayers[k].strategies.indexOf(name));
    return {
      lottery: distribution.map(({ profile, probability }: OldJson) => ({ seats: numbers(profile), probability })),
    };
  }
  const space = new ProfileSpace(players);
  const seats = new Int32Array(space.seats);
  const probabilities = doublesOf(blocks.get('finding/probabilities') as Uint8Array);
  const lottery = Array.from(doublesOf(blocks.get('finding/profiles') as Uint8Array), (profile, k) => {
    space.writeSeats(profile, seats);
    return { seats: [...seats], probability: probabilities[k] };
  });
  return { lottery };
}

/** A job's finding moves into its state. A search or a certificate that was under way starts again, from that play. */
export const findings: Step = {
  job(stored) {
    const { job, game } = stored;
    inEveryDesign(stored, (blocks) => {
      const old = readJsonBlock<OldJson>(blocks, 'finding');
      if (old?.jobId === job.id && ['search', 'no-regret'].includes(job.settings.algorithm)) {
        const { regret, utilities, metrics, mix } = old;
        const finding = { play: playOf(blocks, game.players, old), regret, utilities, metrics };
        addStatePart(blocks, job.id, job.settings.goal.type === 'regret' ? 'judged' : 'certified', {
          finding,
          marginals: mix,
        });
      }
      for (const key of [...blocks.keys()]) if (OLD_BLOCKS.includes(key.split('/')[0])) blocks.delete(key);
    });
  },
};
