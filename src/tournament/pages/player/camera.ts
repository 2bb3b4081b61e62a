import type { Spot } from "../../../checks/games/replay.js";

/** The spot at the middle of the screen, and how many times larger the picture is drawn. */
export interface Camera extends Spot {
  zoom: number;
}

export const WHOLE: Camera = { x: 0.5, y: 0.5, zoom: 1 };

function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}

/** As near to a spot as the picture's edges allow. */
export function centredOn({ x, y }: Spot, zoom: number): Camera {
  const half = 0.5 / zoom;
  return { x: clamp(x, half, 1 - half), y: clamp(y, half, 1 - half), zoom };
}

/** The spot of the picture that lies under a spot of the screen. */
export function spotUnder({ x, y, zoom }: Camera, screen: Spot): Spot {
  return { x: x + (screen.x - 0.5) / zoom, y: y + (screen.y - 0.5) / zoom };
}

/** Zooms, so that what lay under `from` on the screen comes to lie under `to`. */
export function moved(camera: Camera, zoom: number, most: number, from: Spot, to = from): Camera {
  const { x, y } = spotUnder(camera, from);
  const scale = clamp(zoom, 1, most);
  return centredOn({ x: x - (to.x - 0.5) / scale, y: y - (to.y - 0.5) / scale }, scale);
}

/** Stays still until the spot leaves the middle of the screen, so that its moves can be seen. */
export function keepingInView({ x, y, zoom }: Camera, spot: Spot): Camera {
  const slack = 0.2 / zoom;
  const near = (held: number, wanted: number): number =>
    clamp(held, wanted - slack, wanted + slack);
  return centredOn({ x: near(x, spot.x), y: near(y, spot.y) }, zoom);
}
