/** A repeatable stand-in for `Math.random`, built on the sfc32 generator. */
export function seededRandom(seed: number): () => number {
  // A typed array keeps the state unboxed, and is safe from changes to built-in prototypes.
  const state = new Int32Array(4);
  state[0] = 0x9e3779b9;
  state[1] = seed / 2 ** 32;
  state[2] = seed;
  state[3] = 1;
  const next = (): number => {
    const b = state[1]!;
    const c = state[2]!;
    const sum = (state[0]! + b + state[3]!++) | 0;
    state[0] = b ^ (b >>> 9);
    state[1] = c + (c << 3);
    state[2] = ((c << 21) | (c >>> 11)) + sum;
    return (sum >>> 0) / 2 ** 32;
  };
  // Neighbouring seeds give unrelated numbers once the state has mixed.
  for (let round = 0; round < 15; round++) next();
  return next;
}
