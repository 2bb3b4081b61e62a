import type { ComponentChildren, JSX, RefObject } from "preact";
import { useErrorBoundary, useMemo, useRef, useState } from "preact/hooks";
import { isolated } from "../../../base/text/isolated.js";
import type { Replay, ReplayDrawing, ReplayExtras } from "../../../checks/games/replay.js";
import { useKeys } from "../../../ui/keys.js";
import { Chart } from "./chart.js";
import { IconButton } from "./icon-button.js";
import { Guide, Notes, Printed, Versus } from "./panels.js";
import { Screen } from "./screen.js";
import { KeyHelp, toolActions, toolKeys, Tools } from "./tools.js";
import { useLens } from "./use-lens.js";
import { usePlayback } from "./use-playback.js";

declare const gradeboxReplay: { default: ReplayDrawing } | undefined;

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];

export interface Showing extends ReplayExtras {
  /** The player starts afresh when this changes. */
  key: string;
  /** By seat. */
  names: string[];
  /** The replay, or a sentence that says why there is none. */
  replay: Replay | string;
  isForfeit?: boolean;
}

interface Props {
  game: Showing;
  autoplay: boolean;
  root: RefObject<HTMLElement | null>;
  speed: number;
  onSpeed: (speed: number) => void;
}

function isInView(element: Element): boolean {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

/** A key is the player's while the player is in view, unless a control in view needs it. */
function playerKey({ key, target }: KeyboardEvent, player: HTMLElement): string | undefined {
  // No search begins with a space.
  if (key === " " && (target as Element).matches("input[type=search]:placeholder-shown"))
    return key;
  const needsKey = key === " " ? "input[type=search], button, summary" : "input[type=search]";
  const control = (target as Element).closest(needsKey);
  return isInView(player) && !(control && isInView(control)) ? key.toLowerCase() : undefined;
}

function Stage(props: Props & { replay: Replay }): JSX.Element {
  const { game, replay, root, speed, onSpeed } = props;
  const { names, result = "The end." } = game;
  const view = useMemo(
    () =>
      typeof gradeboxReplay === "undefined"
        ? undefined
        : gradeboxReplay.default(replay, names.map(isolated)),
    [],
  );
  const last = replay.frames - 1;
  const [hurries, setHurries] = useState(true);
  // Whoever follows a piece wants to see its every step.
  const paceAt = (frame: number): number =>
    hurries && lens.followed === undefined ? (view?.pace?.(frame) ?? 1) : 1;
  const playback = usePlayback(last, (frame) => view!.framesPerSecond * speed * paceAt(frame), {
    frame: view ? 0 : last,
    isPlaying: props.autoplay && view !== undefined,
  });
  const { frame, isPlaying, toggle, seek } = playback;
  const lens = useLens(view, frame);
  const actions = toolActions(view, playback, lens);

  const stride = ({ shiftKey }: KeyboardEvent): number => (shiftKey ? Math.ceil(last / 10) : 1);
  const changeSpeed = (steps: number): void =>
    onSpeed(SPEEDS[SPEEDS.indexOf(speed) + steps] ?? speed);
  const toggleFullScreen = (): void => {
    if (document.fullscreenElement) void document.exitFullscreen();
    else if (document.fullscreenEnabled) void root.current!.requestFullscreen();
  };
  const keys = {
    " ": () => {
      if (!isInView(root.current!.querySelector(".screen")!)) root.current!.scrollIntoView();
      toggle();
    },
    arrowleft: (event: KeyboardEvent) => playback.step(-stride(event)),
    arrowright: (event: KeyboardEvent) => playback.step(stride(event)),
    "-": () => changeSpeed(-1),
    "+": () => changeSpeed(1),
    "=": () => changeSpeed(1),
    f: toggleFullScreen,
  };
  useKeys(view ? { ...keys, ...toolKeys(actions, lens) } : {}, (event) =>
    playerKey(event, root.current!),
  );

  return (
    <>
      <div class="stage">
        <Versus names={names} view={view} chart={replay.chart} frame={frame} />
        {view && <Screen view={view} frame={frame} lens={lens} onClick={toggle} />}
        <div class="telling">
          <p class="result" role="status">
            {frame === last && result}
          </p>
          <p class="caption">{view?.caption?.(frame, lens.followed)}</p>
          {isPlaying && paceAt(frame) > 1 && <p class="hurry">Fast forward</p>}
        </div>
        {view && (
          <div class="controls">
            <IconButton
              class="toggle"
              icon={isPlaying ? "pause" : "play"}
              label={isPlaying ? "Pause" : "Play"}
              onClick={toggle}
            />
            <input
              class="scrub"
              type="range"
              aria-label="Position"
              min={0}
              max={last}
              value={frame}
              onInput={(event) => seek(event.currentTarget.valueAsNumber)}
            />
            <select
              class="speed"
              aria-label="Speed"
              value={speed}
              onChange={(event) => onSpeed(Number(event.currentTarget.value))}
            >
              {SPEEDS.map((each) => (
                <option value={each}>{each}×</option>
              ))}
            </select>
            {document.fullscreenEnabled && (
              <IconButton icon="screen" label="Full screen" onClick={toggleFullScreen} />
            )}
          </div>
        )}
      </div>
      <div class="beside">
        <Notes notes={game.notes} />
        {view && (
          <Tools view={view} actions={actions} lens={lens}>
            {view.pace && (
              <button
                class="switch"
                role="switch"
                aria-checked={hurries}
                onClick={() => setHurries(!hurries)}
              >
                Hurry when quiet
              </button>
            )}
          </Tools>
        )}
        {!!game.printed?.length && <Printed printed={game.printed} frame={frame} />}
        {replay.chart && (
          <Chart
            chart={replay.chart}
            names={names}
            share={last > 0 ? frame / last : 1}
            onSeek={(share) => seek(Math.round(share * last))}
          />
        )}
        {view?.legend && <Guide entries={view.legend} />}
        {view && <KeyHelp view={view} />}
      </div>
    </>
  );
}

/** A game that cannot be shown still has its names and its ending. */
function Game(props: Props): JSX.Element {
  const { names, replay, result, notes, isForfeit } = props.game;
  const [error] = useErrorBoundary((thrown) => console.error(thrown));
  // A forfeit with one frame has only the board as it was before anybody moved.
  if (!error && typeof replay !== "string" && replay.frames > (isForfeit ? 1 : 0))
    return <Stage {...props} replay={replay} />;
  const excuse = error ? "The game's drawing failed." : "The game left no moves to show.";
  return (
    <div class="stage blank">
      <Versus names={names} />
      <p class="caption">{typeof replay === "string" ? replay : excuse}</p>
      <p class="result" role="status">
        {result}
      </p>
      <Notes notes={notes} />
    </div>
  );
}

/** Plays one game at a time. The children stand beside it, and stay in full screen. */
export function Player(props: {
  game: Showing;
  autoplay?: boolean;
  children?: ComponentChildren;
}): JSX.Element {
  const { game, autoplay = false, children } = props;
  const root = useRef<HTMLElement>(null);
  const [speed, setSpeed] = useState(1);
  // A control that was clicked would keep the focus, and take the space bar for itself.
  const takeFocus = ({ target, detail }: MouseEvent): void => {
    if (detail > 0 && (target as Element).closest("button, summary"))
      root.current!.focus({ preventScroll: true });
  };
  return (
    <section
      id="player"
      class="player"
      aria-label="Replay"
      tabIndex={-1}
      ref={root}
      onClick={takeFocus}
    >
      <Game
        key={game.key}
        game={game}
        autoplay={autoplay}
        root={root}
        speed={speed}
        onSpeed={setSpeed}
      />
      {children && <div class="games">{children}</div>}
    </section>
  );
}
