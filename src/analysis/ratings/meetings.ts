/** The matches of one set of agents. A share is a utility on the scale where the best result is 1 and the worst 0. */
export interface Meeting {
  /** One for each seat. */
  agents: number[];
  matches: number;
  /** Per seat: its average share, and the sum of the squared deviations from that. */
  shares: number[];
  m2: number[];
}

/** Shares that differ by less than this differ by rounding. */
const ROUNDING = 1e-9;

/** Whether a meeting's seats share one prize. Otherwise their shares are places, spread evenly from 1 to 0. */
export function hasOnePrize({ shares }: Meeting): boolean {
  return shares.length === 2 || Math.abs(shares.reduce((sum, share) => sum + share) - 1) < 1e-4;
}

/** For each agent, the agents that it links to. */
type Links = number[][];

/** Marks what `start` reaches by links through agents not yet `seen`, and lists them, each after all that it leads to. */
function reach(links: Links, start: number, seen = new Uint8Array(links.length)): number[] {
  if (seen[start]) return [];
  seen[start] = 1;
  const finished: number[] = [];
  const path = [{ agent: start, next: 0 }];
  while (path.length > 0) {
    const step = path[path.length - 1];
    const other = links[step.agent][step.next++];
    if (other === undefined) {
      finished.push(step.agent);
      path.pop();
    } else if (!seen[other]) {
      seen[other] = 1;
      path.push({ agent: other, next: 0 });
    }
  }
  return finished;
}

/** What each of `starts` reaches that no earlier one did, the largest part first. */
function partition(links: Links, starts: number[]): number[][] {
  const seen = new Uint8Array(links.length);
  const parts = starts.map((start) => reach(links, start, seen)).filter((part) => part.length > 0);
  return parts.sort((a, b) => b.length - a.length);
}

/** The groups of agents that chains of matches join, the largest first. */
export function groupsOf(agents: number, meetings: Pick<Meeting, 'agents'>[]): number[][] {
  const links: Links = Array.from({ length: agents }, () => []);
  for (const { agents: seated } of meetings) {
    for (let seat = 1; seat < seated.length; seat++) {
      links[seated[0]].push(seated[seat]);
      links[seated[seat]].push(seated[0]);
    }
  }
  return partition(links, [...links.keys()]);
}

/**
 * Who has ever taken something from whom. Agents that have done so both ways, directly or by chains, form a tier. The
 * likelihood has a finite maximum within a tier, and none between tiers (Ford, 1957).
 */
export class Wins {
  /** The largest first. */
  readonly tiers: number[][];
  private readonly beaten: Links;
  private readonly beatenBy: Links;

  constructor(agents: number, meetings: Meeting[]) {
    this.beaten = Array.from({ length: agents }, () => []);
    this.beatenBy = Array.from({ length: agents }, () => []);
    for (const meeting of meetings) this.add(meeting);
    // These are the strongly connected components, by Kosaraju's two passes.
    const seen = new Uint8Array(agents);
    const finished = this.beaten.flatMap((_, agent) => reach(this.beaten, agent, seen));
    this.tiers = partition(this.beatenBy, finished.reverse());
  }

  private add(meeting: Meeting): void {
    const { agents, shares } = meeting;
    const onePrize = hasOnePrize(meeting);
    const order = [...agents.keys()].sort((a, b) => shares[b] - shares[a]);
    // What the seats above a place have left to the others, of the most that they could have taken.
    let conceded = 0;
    for (let place = 1; place < order.length; place++) {
      const [above, here] = [order[place - 1], order[place]];
      const most = onePrize ? Number(place === 1) : 1 - (place - 1) / (order.length - 1);
      conceded += most - shares[above];
      this.link(agents[shares[above] > ROUNDING ? above : order[0]], agents[here]);
      if (conceded > ROUNDING && shares[here] > ROUNDING) this.link(agents[here], agents[above]);
    }
  }

  private link(winner: number, loser: number): void {
    this.beaten[winner].push(loser);
    this.beatenBy[loser].push(winner);
  }

  /** For each agent, whether the results bound its lead over `origin` from below, and from above. */
  boundedAgainst(origin: number): { below: boolean[]; above: boolean[] } {
    const linked = (links: Links, back: Links): boolean[] => {
      const reached = new Uint8Array(links.length);
      reach(links, origin, reached);
      return back.map((others, agent) => reached[agent] === 1 && others.length > 0);
    };
    return { below: linked(this.beatenBy, this.beaten), above: linked(this.beaten, this.beatenBy) };
  }
}
