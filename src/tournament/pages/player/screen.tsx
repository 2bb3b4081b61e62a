import type { DOMAttributes, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { ReplayView, Spot } from "../../../checks/games/replay.js";
import type { Lens } from "./use-lens.js";

/** In pixels: how far a press may slip and still be a click, and how near a piece it must be. */
const [SLIP, REACH] = [6, 18];
const WHEEL_PIXELS_PER_DOUBLING = 300;

interface Props {
  view: ReplayView;
  frame: number;
  lens: Lens;
  /** A click that is on no piece. */
  onClick: () => void;
}

type Handlers = DOMAttributes<HTMLCanvasElement>;

/** Ctrl with the wheel or two fingers zoom, a drag moves the picture, and a click follows a piece. */
function useGestures({ view, lens, onClick }: Props): Handlers {
  const press = useRef({ pointers: new Map<number, Spot>(), travelled: 0 }).current;
  const boxOf = (event: MouseEvent): DOMRect => (event.target as Element).getBoundingClientRect();
  const spotOf = (event: MouseEvent): Spot => {
    const { left, top, width, height } = boxOf(event);
    return { x: (event.clientX - left) / width, y: (event.clientY - top) / height };
  };
  const apart = (a: Spot, b: Spot): number => Math.hypot(a.x - b.x, (a.y - b.y) / view.aspect);
  const release = ({ pointerId }: PointerEvent): void => void press.pointers.delete(pointerId);
  return {
    onPointerDown(event) {
      if (event.button !== 0) return;
      press.pointers.set(event.pointerId, spotOf(event));
      press.travelled = press.pointers.size > 1 ? Infinity : 0;
      event.currentTarget.setPointerCapture(event.pointerId);
    },
    onPointerMove(event) {
      const [from, to] = [press.pointers.get(event.pointerId), spotOf(event)];
      if (!from) return;
      press.pointers.set(event.pointerId, to);
      press.travelled += apart(from, to) * boxOf(event).width;
      const other = [...press.pointers.values()].find((spot) => spot !== to);
      if (other) lens.zoomBy(apart(to, other) / apart(from, other) || 1, other);
      else if (press.travelled > SLIP && lens.camera.zoom > 1) lens.drag(from, to);
    },
    onPointerUp: release,
    onPointerCancel: release,
    onClick(event) {
      if (press.travelled > SLIP) return;
      if (!lens.followNearest(spotOf(event), REACH / boxOf(event).width)) onClick();
    },
    onWheel(event) {
      // The wheel alone scrolls the page, unless the player fills the screen.
      if (!view.maxZoom || !(event.ctrlKey || event.metaKey || document.fullscreenElement)) return;
      event.preventDefault();
      // A pinch on a touchpad comes as small turns of the wheel, with Ctrl.
      const turn = event.deltaY * (event.ctrlKey && Math.abs(event.deltaY) < 50 ? 5 : 1);
      lens.zoomBy(2 ** (-turn / WHEEL_PIXELS_PER_DOUBLING), spotOf(event));
    },
  };
}

/** The picture, as large as fits. */
export function Screen(props: Props): JSX.Element {
  const { view, frame, lens } = props;
  const { x, y, zoom } = lens.camera;
  const screen = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const measure = (): void => {
      const room = screen.current!.getBoundingClientRect();
      setWidth(Math.floor(Math.min(room.width, room.height * view.aspect)));
    };
    const observer = new ResizeObserver(measure);
    observer.observe(screen.current!);
    measure();
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    const picture = canvas.current!;
    const height = Math.floor(width / view.aspect);
    if (height < 1) return;
    picture.style.width = `${width}px`;
    // Setting the size also clears the picture and whatever state the last frame left.
    picture.width = Math.round(width * devicePixelRatio);
    picture.height = Math.round(height * devicePixelRatio);
    const context = picture.getContext("2d")!;
    context.scale(picture.width / width, picture.height / height);
    context.translate((0.5 - x * zoom) * width, (0.5 - y * zoom) * height);
    view.draw(context, frame, width * zoom, height * zoom, lens.followed);
  }, [frame, width, x, y, zoom, lens.followed]);

  const touchAction = !view.maxZoom ? "auto" : zoom > 1 ? "none" : "pan-y";
  return (
    <div class="screen" ref={screen} style={{ "--aspect": view.aspect }}>
      <canvas
        ref={canvas}
        role="img"
        aria-label="The game"
        data-zoom={zoom.toFixed(2)}
        style={{ touchAction }}
        {...useGestures(props)}
      />
    </div>
  );
}
