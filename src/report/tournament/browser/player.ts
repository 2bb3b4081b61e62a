import type { Replay, ReplayDrawing, ReplayView } from "../../../games/replay.js";
import { drawChart } from "./chart.js";
import { element, find } from "./dom.js";

declare const gradeboxReplay: { default: ReplayDrawing } | undefined;

/** After a stall or a spell in a hidden tab, the game goes on from where it was. */
const LONGEST_TICK_SECONDS = 0.25;

export class Player {
  readonly root = find("#player");
  private readonly canvas = find<HTMLCanvasElement>("#player canvas");
  private readonly scrub = find<HTMLInputElement>("#player .scrub");
  private readonly speed = find<HTMLSelectElement>("#player .speed");
  private readonly toggleButton = find("#player .toggle");
  private view: ReplayView | undefined;
  private moveChart: ((share: number) => void) | undefined;
  private lastFrame = 0;
  /** In frames, with the fraction that slow speeds need. */
  private position = 0;
  private animation: number | undefined;

  constructor() {
    this.toggleButton.onclick = this.canvas.onclick = () => this.toggle();
    this.scrub.oninput = () => this.seek(this.scrub.valueAsNumber);
    find("#player .enlarge").onclick = () => this.toggleFullScreen();
    find("#player .enlarge").hidden = !document.fullscreenEnabled;
    new ResizeObserver(() => this.paint()).observe(find("#player .screen"));
    document.addEventListener("keydown", (event) => this.onKey(event));
  }

  /** Shows a game's first frame. */
  load(replay: Replay, names: string[]): void {
    const drawn = typeof gradeboxReplay !== "undefined";
    this.view = drawn ? gradeboxReplay.default(replay, names) : undefined;
    this.root.classList.toggle("undrawn", !drawn);
    this.root.style.setProperty("--aspect", String(this.view?.aspect ?? 1));
    this.lastFrame = Math.max(0, replay.frames - 1);
    this.scrub.max = String(this.lastFrame);

    const seats = names.flatMap((name) => [element("small", "", " vs "), element("bdi", "", name)]);
    find("#player .versus").replaceChildren(...seats.slice(1));
    const figure = find("#player .chart");
    const seek = (share: number): void => this.seek(Math.round(share * this.lastFrame));
    figure.hidden = !replay.chart;
    this.moveChart = replay.chart && drawChart(figure, replay.chart, names, seek);
    this.seek(drawn ? 0 : this.lastFrame);
  }

  play(): void {
    if (!this.view || this.animation !== undefined) return;
    if (this.position >= this.lastFrame) this.position = 0;
    const { framesPerSecond } = this.view;
    let before: number | undefined;
    const tick = (now: number): void => {
      const seconds = Math.min(LONGEST_TICK_SECONDS, (now - (before ?? now)) / 1000);
      const shown = Math.floor(this.position);
      before = now;
      this.position += seconds * framesPerSecond * Number(this.speed.value);
      if (this.position >= this.lastFrame) return this.seek(this.lastFrame);
      if (Math.floor(this.position) !== shown) this.paint();
      this.animation = requestAnimationFrame(tick);
    };
    this.animation = requestAnimationFrame(tick);
    this.showState();
    this.paint();
  }

  private pause(): void {
    if (this.animation !== undefined) cancelAnimationFrame(this.animation);
    this.animation = undefined;
    this.showState();
  }

  private toggle(): void {
    if (this.animation === undefined) this.play();
    else this.pause();
  }

  private showState(): void {
    this.toggleButton.setAttribute("aria-label", this.animation === undefined ? "Play" : "Pause");
  }

  private seek(frame: number): void {
    this.pause();
    this.position = Math.max(0, Math.min(this.lastFrame, Math.floor(frame)));
    this.paint();
  }

  private paint(): void {
    const frame = Math.floor(this.position);
    this.scrub.value = String(frame);
    this.moveChart?.(this.lastFrame > 0 ? frame / this.lastFrame : 1);
    if (!this.view) return;
    find("#player .caption").textContent = this.view.caption?.(frame) ?? "";

    const room = find("#player .screen").getBoundingClientRect();
    const width = Math.floor(Math.min(room.width, room.height * this.view.aspect));
    const height = Math.floor(width / this.view.aspect);
    if (height < 1) return;
    this.canvas.style.width = `${width}px`;
    // Setting the size also clears the picture and whatever state the last frame left.
    this.canvas.width = Math.round(width * devicePixelRatio);
    this.canvas.height = Math.round(height * devicePixelRatio);
    const context = this.canvas.getContext("2d")!;
    context.scale(this.canvas.width / width, this.canvas.height / height);
    this.view.draw(context, frame, width, height);
  }

  private toggleFullScreen(): void {
    if (document.fullscreenElement) void document.exitFullscreen();
    else if (document.fullscreenEnabled) void this.root.requestFullscreen();
  }

  private changeSpeed(steps: number): void {
    const index = this.speed.selectedIndex + steps;
    if (index >= 0 && index < this.speed.length) this.speed.selectedIndex = index;
  }

  private onKey(event: KeyboardEvent): void {
    const target = event.target as Element;
    const { top, bottom } = this.root.getBoundingClientRect();
    const taken =
      target.closest("dialog, select, input:not(.scrub)") ||
      (event.key === " " && target.closest("button, summary"));
    if (taken || event.ctrlKey || event.metaKey || event.altKey) return;
    if (bottom < 0 || top > innerHeight) return;

    const stride = event.shiftKey ? Math.ceil(this.lastFrame / 10) : 1;
    const actions: Record<string, () => void> = {
      " ": () => this.toggle(),
      arrowleft: () => this.seek(this.position - stride),
      arrowright: () => this.seek(this.position + stride),
      "-": () => this.changeSpeed(-1),
      "+": () => this.changeSpeed(1),
      "=": () => this.changeSpeed(1),
      f: () => this.toggleFullScreen(),
    };
    const action = actions[event.key.toLowerCase()];
    if (action) event.preventDefault();
    action?.();
  }
}
