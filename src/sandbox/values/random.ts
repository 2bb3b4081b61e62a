export interface Generator {
  random(): number;
  restart(seed: number): void;
}

/** The sfc32 generator. `random` stays one function across restarts, so it can be `Math.random` itself. */
export function createGenerator(): Generator {
  // A typed array keeps the state unboxed, and is safe from changes to built-in prototypes.
  const state = new Int32Array(4);
  const random = (): number => {
    const b = state[1]!;
    const c = state[2]!;
    const sum = (state[0]! + b + state[3]!++) | 0;
    state[0] = b ^ (b >>> 9);
    state[1] = c + (c << 3);
    state[2] = ((c << 21) | (c >>> 11)) + sum;
    return (sum >>> 0) / 2 ** 32;
  };
  const restart = (seed: number): void => {
    state[0] = 0x9e3779b9;
    state[1] = seed / 2 ** 32;
    state[2] = seed;
    state[3] = 1;
    // Neighbouring seeds give unrelated numbers once the state has mixed.
    for (let round = 0; round < 15; round++) random();
  };
  return { random, restart };
}

/** A repeatable stand-in for `Math.random`. */
export function seededRandom(seed: number): () => number {
  const { random, restart } = createGenerator();
  restart(seed);
  return random;
}
