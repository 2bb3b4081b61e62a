import { useRef, useState } from "preact/hooks";
import type { ReplayView, Spot } from "../../../checks/games/replay.js";
import { centredOn, keepingInView, moved, spotUnder, WHOLE, type Camera } from "./camera.js";

const MIDDLE = { x: 0.5, y: 0.5 };
const FOLLOWING_ZOOM = 3;
/** How long the lens stays where a followed piece left the game, so that its end can be read. */
const LINGER_SECONDS = 2;

/** What part of the picture is shown, and which piece it follows. Spots are places on the screen. */
export interface Lens {
  camera: Camera;
  followed: number | undefined;
  zoomBy(factor: number, from?: Spot): void;
  /** Also lets go of the piece that was followed. */
  drag(from: Spot, to: Spot): void;
  /** Unlike the others, this takes a place in the whole picture. */
  lookAt(spot: Spot): void;
  /** False if no piece is within `reach`, a share of the screen's width. */
  followNearest(spot: Spot, reach: number): boolean;
  followNext(): void;
  reset(): void;
}

export function useLens(view: ReplayView | undefined, frame: number): Lens {
  // Kept outside the state, since several events of one gesture arrive between two renderings.
  const held = useRef<Pick<Lens, "camera" | "followed">>({ camera: WHOLE, followed: undefined });
  const [, redraw] = useState({});
  const lens = held.current;
  const set = (change: Partial<typeof lens>): void => {
    Object.assign(lens, change);
    redraw({});
  };
  const most = view?.maxZoom ?? 1;
  const pieces = (at = frame): (Spot & { id: number })[] => view?.pieces?.at(at) ?? [];
  const follow = (piece: Spot & { id: number }): void => {
    const zoom = Math.min(most, Math.max(lens.camera.zoom, FOLLOWING_ZOOM));
    set({ followed: piece.id, camera: centredOn(piece, zoom) });
  };

  if (lens.followed !== undefined) {
    const spotAt = (at: number): Spot | undefined =>
      pieces(at).find(({ id }) => id === lens.followed);
    const lately = Math.max(0, frame - Math.ceil(LINGER_SECONDS * view!.framesPerSecond));
    const spot = spotAt(frame);
    if (spot) lens.camera = keepingInView(lens.camera, spot);
    else if (!spotAt(lately)) Object.assign(lens, { followed: undefined, camera: WHOLE });
  }
  return {
    ...lens,
    zoomBy: (factor, from = MIDDLE) =>
      set({ camera: moved(lens.camera, lens.camera.zoom * factor, most, from) }),
    drag: (from, to) =>
      set({ followed: undefined, camera: moved(lens.camera, lens.camera.zoom, most, from, to) }),
    lookAt: (spot) => set({ camera: centredOn(spot, lens.camera.zoom) }),
    followNearest(spot, reach) {
      const { x, y } = spotUnder(lens.camera, spot);
      const distance = (to: Spot): number => Math.hypot(to.x - x, (to.y - y) / view!.aspect);
      const [nearest] = pieces()
        .filter((each) => distance(each) <= reach / lens.camera.zoom)
        .sort((a, b) => distance(a) - distance(b));
      if (nearest) follow(nearest);
      return nearest !== undefined;
    },
    followNext() {
      const all = pieces();
      const next = all[(all.findIndex(({ id }) => id === lens.followed) + 1) % all.length];
      if (next) follow(next);
    },
    reset: () => set({ followed: undefined, camera: WHOLE }),
  };
}
