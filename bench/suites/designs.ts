import { defineGame } from '../../src/index.ts';
import { figure, median, report, seeds } from '../report.ts';
import { RATES_24, SIX_RATES, taxMarket } from '../tax.ts';

const EPSILON = 40;

/** The queries of one job on each market. */
async function bestTax(rates: number[]): Promise<{ queries: number[]; undecided: number; misses: number }> {
  const found = { queries: [] as number[], undecided: 0, misses: 0 };
  for (const seed of seeds(15)) {
    const { definition, simulate, truth } = taxMarket(seed, rates);
    const game = defineGame({ ...definition, simulator: simulate });
    const result = await game.estimate({ goal: { type: 'best-design', metric: 'tax' }, epsilon: EPSILON, seed });
    const { design, items } = await result.answer();
    const taxesOf = (name: string): number[] => truth.get(name) as number[];
    const rivals = [...truth.keys()].filter((name) => name !== design).flatMap(taxesOf);
    const promiseFails = Math.max(...rivals) - Math.min(...taxesOf(design)) > (result.job.achievedEpsilon ?? Infinity);
    const boundFails = items.some((item) =>
      taxesOf(item.design).some((tax) => tax < item.value.lower || tax > item.value.upper),
    );
    found.queries.push(result.job.queries);
    if (result.job.status !== 'succeeded') found.undecided++;
    if (promiseFails || boundFails) found.misses++;
  }
  return found;
}

function describe({ queries, undecided, misses }: Awaited<ReturnType<typeof bestTax>>): string {
  const ends = `${undecided} of ${queries.length} depend on the equilibrium, ${misses} missed`;
  return `${figure(median(queries))} queries, at most ${figure(Math.max(...queries))}; ${ends}`;
}

const six = await bestTax(SIX_RATES);
report('best of 6 tax rates, ε = 40', describe(six), '120,000', median(six.queries) <= 120_000);
const many = await bestTax(RATES_24);
const ratio = median(many.queries) / median(six.queries);
report('best of 24 tax rates', `${describe(many)}; ${figure(ratio)}x`, '4x', ratio <= 4);
