import type { Claim, Lease, Order } from './order.ts';
import type { LeaseWork } from './record.ts';

/** The samples `from` onwards of one profile, at `place` onwards of a lease. */
interface EarlierRun {
  lease: Lease;
  from: number;
  count: number;
  place: number;
}

/**
 * The leases that were handed out before a job resumed or was continued. The job now cuts its batches anew, so its
 * queries are matched with theirs by profile and sample number.
 */
export class EarlierLeases {
  private readonly runs = new Map<string, EarlierRun[]>();

  add(lease: Lease, { source, runs }: LeaseWork): void {
    let place = 0;
    for (const { profile, from, count } of runs) {
      const key = source + profile;
      if (!this.runs.has(key)) this.runs.set(key, []);
      this.runs.get(key)?.push({ lease, from, count, place });
      place += count;
    }
  }

  /** Each query of the order that an earlier lease covers, once for each such lease. */
  *covering(order: Order): Generator<[Lease, Claim]> {
    if (this.runs.size === 0) return;
    let first = 0;
    for (const { profile, from, count } of order.runs) {
      for (const run of this.runs.get(order.source + profile) ?? []) {
        const end = Math.min(from + count, run.from + run.count);
        for (let sample = Math.max(from, run.from); sample < end; sample++)
          yield [run.lease, { order, query: first + sample - from, place: run.place + sample - run.from }];
      }
      first += count;
    }
  }
}
