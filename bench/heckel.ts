/** The lead that settles a comparison after `round` rounds. */
export type Radius = (agents: number, round: number, delta: number) => number;

/** Of the radii in the authors' code, the one that it says keeps the paper's guarantee for a top set. */
export const provedRadius: Radius = (agents, round, delta) => {
  const base = Math.log(agents / delta);
  return Math.sqrt((2 * (base + 0.75 * Math.log(base) + 1.5 * Math.log(1 + Math.log(round / 2)))) / round);
};

/** That code's default, which is narrower than the paper proves. */
export const tunedRadius: Radius = (agents, round, delta) =>
  Math.sqrt(Math.log((3 * agents * Math.log(1.12 * round)) / delta) / round);

/**
 * The active ranking of Heckel, Shah, Ramchandran and Wainwright (2019) for the top few. Every undecided agent plays
 * one uniform opponent a round.
 */
export function activeRanking(
  rates: number[][],
  top: number,
  { epsilon, delta, radiusAt }: { epsilon: number; delta: number; radiusAt: Radius },
  random: () => number,
): { top: number[]; matches: number } {
  const agents = rates.length;
  const wins = new Array<number>(agents).fill(0);
  const chosen: number[] = [];
  let undecided = [...rates.keys()];
  let matches = 0;
  for (let round = 1; chosen.length < top && undecided.length > top - chosen.length; round++) {
    for (const agent of undecided) {
      const opponent = (agent + 1 + Math.floor(random() * (agents - 1))) % agents;
      if (random() < rates[agent][opponent]) wins[agent]++;
    }
    matches += undecided.length;
    undecided.sort((a, b) => wins[b] - wins[a]);
    const radius = radiusAt(agents, round, delta);
    const places = top - chosen.length;
    const leads = (a: number, b: number): boolean => (wins[a] - wins[b]) / round > radius - epsilon;
    const [lastIn, firstOut] = [undecided[places - 1], undecided[places]];
    chosen.push(...undecided.slice(0, places).filter((agent) => leads(agent, firstOut)));
    undecided = undecided.filter((agent, place) => !(place < places ? leads(agent, firstOut) : leads(lastIn, agent)));
  }
  return { top: [...chosen, ...undecided].slice(0, top), matches };
}
