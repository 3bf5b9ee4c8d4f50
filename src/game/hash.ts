/** A bijection of 32-bit integers in which each input bit flips half the output bits (Wellons's lowbias32). */
export function mix32(x: number): number {
  let h = Math.imul(x ^ (x >>> 16), 0x7feb352d);
  h = Math.imul(h ^ (h >>> 15), 0x846ca68b);
  return h ^ (h >>> 16);
}

/** A 32-bit key for one purpose (`salt`) from a seed of up to 53 bits. */
export function deriveKey(seed: number, salt: number): number {
  return mix32(mix32(mix32(salt + 0x9e3779b9) ^ seed) + Math.floor(seed / 2 ** 32));
}

/** Uniform numbers in [0, 1). The seed is hashed first, so neighbouring seeds give unrelated streams. */
export function randomSource(seed: number, salt = 0): () => number {
  const key = deriveKey(seed, ~salt);
  let counter = deriveKey(seed, salt);
  return () => {
    counter = (counter + 0x9e3779b9) | 0;
    return (mix32(mix32(counter) ^ key) >>> 0) / 2 ** 32;
  };
}

/** Sample numbers and seeds both lie in [0, SEED_SPACE). */
export const SEED_SPACE = 2 ** 31;

/** Writes the seeds of samples `from` to `from + count - 1`. For each job seed this is a bijection of [0, 2^31). */
export function writeSeeds(jobSeed: number, from: number, count: number, out: Int32Array): void {
  const first = deriveKey(jobSeed, 1);
  const second = deriveKey(jobSeed, 2);
  for (let i = 0, j = from | 0; i < count; i++, j = (j + 1) | 0) {
    let x = Math.imul(j ^ first, 0x7feb352d) & 0x7fffffff;
    x = Math.imul((x ^ (x >>> 15)) + second, 0x846ca68b) & 0x7fffffff;
    out[i] = x ^ (x >>> 16);
  }
}
