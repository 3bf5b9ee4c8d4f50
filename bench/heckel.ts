/**
 * The active ranking of Heckel, Shah, Ramchandran and Wainwright (2019) for the top few, with the default confidence
 * radius of the code that they published. Every undecided agent plays one uniform opponent a round.
 */
export function activeRanking(
  rates: number[][],
  top: number,
  { epsilon, delta }: { epsilon: number; delta: number },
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
    const radius = Math.sqrt(Math.log((3 * agents * Math.log(1.12 * round)) / delta) / round);
    const places = top - chosen.length;
    const leads = (a: number, b: number): boolean => (wins[a] - wins[b]) / round > radius - epsilon;
    const [lastIn, firstOut] = [undecided[places - 1], undecided[places]];
    chosen.push(...undecided.slice(0, places).filter((agent) => leads(agent, firstOut)));
    undecided = undecided.filter((agent, place) => !(place < places ? leads(agent, firstOut) : leads(lastIn, agent)));
  }
  return { top: [...chosen, ...undecided].slice(0, top), matches };
}
