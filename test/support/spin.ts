const SPIN = "let x = 1; for (let i = 0; i < turns; i++) x = Math.sqrt(x + i); return x;";

/** A statement that is busy for so many milliseconds of CPU time, going by the pace of this process. */
export function spinFor(ms) {
  const spin = new Function("turns", SPIN);
  spin(1e6);
  const before = process.cpuUsage();
  spin(2e7);
  const turns = Math.round((ms * 2e7) / (process.cpuUsage(before).user / 1000));
  return `((turns) => { ${SPIN} })(${turns});`;
}
