const [UNKNOWN, BLOCKED, HIT] = [0, 1, 2];
const chart = new Uint8Array(100);
let sizes;

export function wipe() {
  chart.fill(UNKNOWN);
  sizes = [5, 4, 3, 3, 2];
}

function addLine(heat, origin, stride, size) {
  let room = 0;
  let hits = 0;
  for (let step = 0, cell = origin; step < 10; step++, cell += stride) {
    if (chart[cell] === BLOCKED) {
      room = hits = 0;
      continue;
    }
    if (chart[cell] === HIT) hits++;
    if (++room > size && chart[cell - size * stride] === HIT) hits--;
    if (room < size) continue;
    for (let back = 0; back < size; back++) heat[cell - back * stride] += 1 << (5 * hits);
  }
}

export function bestCell() {
  const heat = new Array(100).fill(0);
  for (const size of sizes) {
    for (let line = 0; line < 10; line++) {
      addLine(heat, line * 10, 1, size);
      addLine(heat, line, 10, size);
    }
  }
  let best = chart.indexOf(UNKNOWN);
  for (let cell = best; cell < 100; cell++)
    if (chart[cell] === UNKNOWN && heat[cell] > heat[best]) best = cell;
  return best;
}

export function note(cell, { outcome, size }) {
  chart[cell] = outcome === "miss" ? BLOCKED : HIT;
  if (outcome !== "sunk") return;
  sizes.splice(sizes.indexOf(size), 1);
  for (const stride of [1, 10]) {
    const position = stride === 1 ? cell % 10 : Math.floor(cell / 10);
    for (let first = Math.max(0, position - size + 1); first <= position; first++) {
      const wreck = Array.from(
        { length: size },
        (_, at) => cell + (first + at - position) * stride,
      );
      if (first + size > 10 || wreck.some((each) => chart[each] !== HIT)) continue;
      for (const each of wreck) chart[each] = BLOCKED;
      return;
    }
  }
}
