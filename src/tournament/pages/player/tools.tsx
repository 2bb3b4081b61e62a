// The controls that a game's drawing may ask for: moments to jump to, zoom, and pieces to follow.
import type { ComponentChildren, JSX } from "preact";
import type { ReplayView } from "../../../checks/games/replay.js";
import type { KeyActions } from "../../../ui/keys.js";
import { IconButton } from "./icon-button.js";
import type { Lens } from "./use-lens.js";
import type { Playback } from "./use-playback.js";

const ZOOM_STEP = 1.5;
/** A share of the screen. */
const PAN_STEP = 0.2;

/** Each is absent when it would do nothing. */
type Actions = Record<
  "previous" | "next" | "closer" | "farther" | "whole",
  (() => void) | undefined
>;

export function toolActions(view: ReplayView | undefined, playback: Playback, lens: Lens): Actions {
  const moments = view?.moments?.list(lens.followed) ?? [];
  const jumpTo = (moment: (typeof moments)[number] | undefined): (() => void) | undefined =>
    moment &&
    (() => {
      playback.seek(moment.frame);
      if (moment.spot) lens.lookAt(moment.spot);
    });
  const { zoom } = lens.camera;
  return {
    previous: jumpTo(moments.findLast(({ frame }) => frame < playback.frame)),
    next: jumpTo(moments.find(({ frame }) => frame > playback.frame)),
    closer: zoom < (view?.maxZoom ?? 1) ? () => lens.zoomBy(ZOOM_STEP) : undefined,
    farther: zoom > 1 ? () => lens.zoomBy(1 / ZOOM_STEP) : undefined,
    whole: zoom > 1 || lens.followed !== undefined ? lens.reset : undefined,
  };
}

export function toolKeys(actions: Actions, lens: Lens): KeyActions {
  const pan = (right: number, down: number) => (): void =>
    lens.drag({ x: right * PAN_STEP, y: down * PAN_STEP }, { x: 0, y: 0 });
  return {
    b: actions.previous,
    n: actions.next,
    z: actions.closer,
    x: actions.farther,
    0: actions.whole,
    escape: actions.whole,
    c: lens.followNext,
    w: pan(0, -1),
    a: pan(-1, 0),
    s: pan(0, 1),
    d: pan(1, 0),
  };
}

export function Tools(props: {
  view: ReplayView;
  actions: Actions;
  lens: Lens;
  children: ComponentChildren;
}): JSX.Element {
  const { view, actions, lens } = props;
  const { moments, pieces, maxZoom } = view;
  return (
    <div class="tools">
      {moments && (
        <span>
          <IconButton
            icon="previous"
            label={`Previous ${moments.name}`}
            onClick={actions.previous}
          />
          <IconButton icon="next" label={`Next ${moments.name}`} onClick={actions.next} isWorded />
        </span>
      )}
      {maxZoom && (
        <span>
          <IconButton icon="farther" label="Zoom out" onClick={actions.farther} />
          <IconButton icon="closer" label="Zoom in" onClick={actions.closer} />
          <button aria-disabled={!actions.whole} onClick={actions.whole}>
            Show all
          </button>
        </span>
      )}
      {pieces && (
        <button onClick={lens.followNext}>
          Follow {lens.followed === undefined ? "one" : "another"} {pieces.name}
        </button>
      )}
      {props.children}
    </div>
  );
}

export function KeyHelp({ view: { moments, pieces, maxZoom } }: { view: ReplayView }): JSX.Element {
  const help = [
    ["Space", "play"],
    ["← →", "step"],
    ["− +", "speed"],
    ["F", "full screen"],
    moments && ["B N", moments.name],
    maxZoom && ["Z X", "zoom, or Ctrl and wheel"],
    maxZoom && ["W A S D", "move"],
    pieces && ["C", "follow, or click one"],
  ].filter((entry) => typeof entry === "object");
  return (
    <p class="keys">
      {help.map(([keys, does]) => (
        <span>
          {keys!.split(" ").map((key) => (
            <kbd>{key}</kbd>
          ))}{" "}
          {does}
        </span>
      ))}
    </p>
  );
}
