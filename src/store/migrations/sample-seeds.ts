import { bytesOf } from '../../contracts/blocks.ts';
import { deriveKey } from '../../game/hash.ts';
import { fromJson } from '../reader.ts';
import type { OldJson, Step } from './step.ts';

/** The seeds that version 0.1 gave the samples `from` to `from + count - 1`. */
function oldSeeds(jobSeed: number, from: number, count: number): Float64Array {
  const [first, second] = [deriveKey(jobSeed, 1), deriveKey(jobSeed, 2)];
  return Float64Array.from({ length: count }, (_, k) => {
    let x = Math.imul((from + k) ^ first, 0x7feb352d) & 0x7fffffff;
    x = Math.imul((x ^ (x >>> 15)) + second, 0x846ca68b) & 0x7fffffff;
    return x ^ (x >>> 16);
  });
}

/** The hash from sample numbers to seeds changed, so the samples that were kept before get their seeds written down. */
export const sampleSeeds: Step = {
  sql: `
    -- Doubles: each sample's seed, where it does not follow from the sample's number and the job's seed.
    ALTER TABLE samples ADD COLUMN seeds BLOB;`,

  rows(db) {
    const jobs = db.prepare<[], Record<'id' | 'settings' | 'body', string>>(`SELECT jobs.id, settings, body
      FROM jobs JOIN games ON games.id = game_id WHERE jobs.id IN (SELECT job_id FROM samples)`);
    const runs = db.prepare<[string], Record<'seq' | 'first' | 'bytes', number>>(
      'SELECT seq, first, length(data) AS bytes FROM samples WHERE job_id = ?',
    );
    const update = db.prepare('UPDATE samples SET seeds = ? WHERE seq = ?');
    for (const { id, settings, body } of jobs.all()) {
      const { seed } = fromJson<OldJson>(settings);
      const { players, metrics } = fromJson<OldJson>(body);
      const outputs = players.reduce((sum: number, player: OldJson) => sum + player.count, metrics.length);
      for (const { seq, first, bytes } of runs.all(id)) {
        update.run(bytesOf(oldSeeds(seed, first, bytes / (8 * outputs))), seq);
      }
    }
  },
};
