/** Smaller weights from a solver in floats are rounding errors. */
export const DUST = 1e-13;

export function range(length: number): number[] {
  const numbers: number[] = [];
  for (let i = 0; i < length; i++) numbers.push(i);
  return numbers;
}

export function dot(x: Float64Array, y: Float64Array): number {
  let sum = 0;
  for (let k = 0; k < x.length; k++) sum += x[k] * y[k];
  return sum;
}

export function extent(values: Float64Array): [low: number, high: number] {
  let low = Infinity;
  let high = -Infinity;
  for (let i = 0; i < values.length; i++) {
    if (values[i] < low) low = values[i];
    if (values[i] > high) high = values[i];
  }
  return [low, high];
}

export function support(weights: Float64Array): number[] {
  const used: number[] = [];
  for (let s = 0; s < weights.length; s++) if (weights[s] > 0) used.push(s);
  return used;
}

/** Sets the weights up to `floor` to 0 and scales the rest to sum to 1, in place. */
export function toProbabilities(weights: Float64Array, floor = 0): Float64Array {
  let sum = 0;
  for (let s = 0; s < weights.length; s++) {
    if (weights[s] <= floor) weights[s] = 0;
    sum += weights[s];
  }
  for (let s = 0; s < weights.length; s++) weights[s] /= sum;
  return weights;
}

/** A vector of `length` zeros but for `values` at `positions`. */
export function scatter(values: ArrayLike<number>, positions: readonly number[], length: number): Float64Array {
  const vector = new Float64Array(length);
  for (let k = 0; k < positions.length; k++) vector[positions[k]] = values[k];
  return vector;
}

/** Adds `weights[r]` times row r of `matrix` to `out`, for each r. Four rows a pass halve the time. */
export function addRows(out: Float64Array, matrix: Float64Array, weights: Float64Array, rows = weights.length): void {
  const length = out.length;
  let r = 0;
  const next = (): number => {
    while (r < rows && weights[r] === 0) r++;
    return r++;
  };
  for (let a = next(); a < rows; a = next()) {
    const b = next();
    const c = next();
    const d = next();
    const wa = weights[a];
    const wb = b < rows ? weights[b] : 0;
    const wc = c < rows ? weights[c] : 0;
    const wd = d < rows ? weights[d] : 0;
    const ia = a * length;
    const ib = b < rows ? b * length : ia;
    const ic = c < rows ? c * length : ia;
    const id = d < rows ? d * length : ia;
    for (let i = 0; i < length; i++) {
      out[i] += wa * matrix[ia + i] + wb * matrix[ib + i] + wc * matrix[ic + i] + wd * matrix[id + i];
    }
  }
}

/** Subtracts `weights[r]` times `vector` from row r of `matrix`, for each of its first `rows`. */
export function subtractOuter(matrix: Float64Array, weights: Float64Array, vector: Float64Array, rows: number): void {
  const length = vector.length;
  let r = 0;
  for (; r + 3 < rows; r += 4) {
    const wa = weights[r];
    const wb = weights[r + 1];
    const wc = weights[r + 2];
    const wd = weights[r + 3];
    for (let i = 0, a = r * length, b = a + length, c = b + length, d = c + length; i < length; i++) {
      const v = vector[i];
      matrix[a + i] -= wa * v;
      matrix[b + i] -= wb * v;
      matrix[c + i] -= wc * v;
      matrix[d + i] -= wd * v;
    }
  }
  for (; r < rows; r++) {
    const weight = weights[r];
    if (weight !== 0) for (let i = 0, a = r * length; i < length; i++) matrix[a + i] -= weight * vector[i];
  }
}

/**
 * Solves a square system by elimination, in place: `system` holds `size` rows, each followed by its `sides`
 * right-hand sides, which become the solutions. Unknowns that the system leaves open are set to 0.
 * Returns the sign of the determinant.
 */
export function solveLinear(system: Float64Array, size: number, sides: number): number {
  const width = size + sides;
  let sign = 1;
  for (let c = 0; c < size; c++) {
    const top = c * width;
    let best = top;
    for (let row = top + width; row < size * width; row += width) {
      if (Math.abs(system[row + c]) > Math.abs(system[best + c])) best = row;
    }
    if (!(Math.abs(system[best + c]) > 1e-13)) {
      system.fill(0, top + c, top + width);
      system[top + c] = 1;
      sign = 0;
      continue;
    }
    if (best !== top) {
      sign = -sign;
      for (let j = c; j < width; j++) {
        const held = system[top + j];
        system[top + j] = system[best + j];
        system[best + j] = held;
      }
    }
    const pivot = system[top + c];
    if (pivot < 0) sign = -sign;
    for (let row = top + width; row < size * width; row += width) {
      const factor = system[row + c] / pivot;
      if (factor !== 0) for (let j = c + 1; j < width; j++) system[row + j] -= factor * system[top + j];
    }
  }
  for (let side = size; side < width; side++) {
    for (let i = size - 1; i >= 0; i--) {
      let sum = system[i * width + side];
      for (let j = i + 1; j < size; j++) sum -= system[i * width + j] * system[j * width + side];
      system[i * width + side] = sum / system[i * width + i];
    }
  }
  return sign;
}
