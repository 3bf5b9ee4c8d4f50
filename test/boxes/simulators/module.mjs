/** A seller with an interval, two bidders with a box, and a state with a list. Each earns most at one place. */
export default function simulate([price, first, second, state], seed) {
  const numbers = [price, first.shade, first.curve, second.shade, second.curve];
  if (!numbers.every(Number.isFinite)) throw new Error(`Not all of ${JSON.stringify(numbers)} are numbers.`);
  const luck = (seed % 1000) / 10_000;
  const bidder = ({ shade, curve }) => luck - (shade - price) ** 2 - (curve - 0.25) ** 2;
  return [luck - (price - 0.7) ** 2, bidder(first), bidder(second), luck - Number(state !== 'tax')];
}
