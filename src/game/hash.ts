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

/** A name for a list of small numbers. It has 53 bits, so that two lists as good as never share one. */
export function hashNumbers(numbers: ArrayLike<number>): number {
  let low = 0x243f6a88;
  let high = 0x13198a2e;
  for (let k = 0; k < numbers.length; k++) {
    low = mix32(low + numbers[k] + 1);
    high = mix32(high ^ low);
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}
