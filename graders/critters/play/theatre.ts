import { beside, box, styled } from "gradebox";
import type { Screen, ScreenControl, ScreenSize, View } from "gradebox";
import { headCounts, project, type Figure, type Film } from "../world/film.js";
import type { Role } from "./cast.js";
import { drawConsole } from "./console.js";
import { drawMap, glyph, wrap, type Lens } from "./map.js";
import type { Show } from "./shoot.js";

/** Rounds a second. */
const SPEEDS = [1, 2, 5, 10, 20, 60, 200];
const MAX_FRAMES_PER_SECOND = 20;
const SIDEBAR = 16;
const CONSOLE_BESIDE = { width: 34 };
const CONSOLE_BELOW = { height: 4 };
const BORDER = { width: 4, height: 2 };
const KEYS = "space pause  ←→ step  +- speed  z zoom  tab next  ↑↓ output  r restart  q quit";

/** Plays a recorded game in the terminal. A world that is too large is shown smaller, or in part. */
export class Theatre implements Screen {
  readonly needs = { width: 60, height: 18 };
  readonly #film: Film;
  readonly #figuresAt: (frame: number) => Figure[];
  #round = 0;
  #speed = SPEEDS.indexOf(10);
  #isPaused = false;
  #scrolled = 0;
  /** The critter that the close view keeps in sight, when that view is on. */
  #followed: number | undefined;
  #corner = { left: 0, top: 0 };

  constructor(
    private readonly show: Show,
    private readonly roles: Role[],
  ) {
    this.#film = show.replay.data;
    this.#figuresAt = project(this.#film);
    if (this.#film.tracks.length === 1) this.#followed = 0;
  }

  tickEvery(): number | undefined {
    if (this.#isPaused || this.#round === this.#film.rounds) return undefined;
    return 1000 / Math.min(SPEEDS[this.#speed]!, MAX_FRAMES_PER_SECOND);
  }

  onTick(): void {
    this.#goTo(this.#round + Math.ceil(SPEEDS[this.#speed]! / MAX_FRAMES_PER_SECOND));
  }

  onKey(key: string, { close }: ScreenControl): void {
    if (key === "q" || key === "escape") close();
    else if (key === "space") this.#isPaused = !this.#isPaused;
    else if (key === "+" || key === "=") this.#speed = Math.min(this.#speed + 1, SPEEDS.length - 1);
    else if (key === "-") this.#speed = Math.max(this.#speed - 1, 0);
    else if (key === "r") this.#goTo(0);
    else if (key === "tab" || (key === "z" && this.#followed === undefined)) this.#followNext();
    else if (key === "z") this.#followed = undefined;
    else if (key === "left" || key === "right") {
      this.#isPaused = true;
      this.#goTo(this.#round + (key === "left" ? -1 : 1));
    } else if (key === "up" || key === "down") {
      this.#isPaused = true;
      this.#scrolled = Math.max(0, this.#scrolled + (key === "up" ? 1 : -1));
    }
  }

  draw({ width, height }: ScreenSize): View {
    const film = this.#film;
    const figures = this.#figuresAt(this.#round);
    const hasConsole = this.show.remarks.length > 0;
    const isBeside = width >= film.width + BORDER.width + CONSOLE_BESIDE.width;
    const room = {
      width: width - BORDER.width - (hasConsole && isBeside ? CONSOLE_BESIDE.width : SIDEBAR),
      height: height - BORDER.height - 1 - (hasConsole && !isBeside ? CONSOLE_BELOW.height : 0),
    };
    const followed = figures.find(({ critter }) => critter === this.#followed);
    const lens =
      this.#followed === undefined ? this.#wideLens(room) : this.#closeLens(room, followed);
    const title = this.#title(lens, followed);
    const map = box(drawMap(film, figures, lens), { border: true, title });
    const sideWidth = width - lens.columns * lens.cellWidth - BORDER.width - 1;
    const side = this.#sidebar(figures, Math.min(sideWidth, 24));
    const upperHeight = Math.max(lens.rows + BORDER.height, side.length);
    const body = isBeside
      ? beside([map, [...side, "", this.#console(sideWidth, height - 2 - side.length)]], 1)
      : [beside([map, side], 1), this.#console(width, height - 1 - upperHeight)];
    const keys = width >= KEYS.length ? KEYS : "space pause  ←→ step  +- speed  z zoom  q quit";
    return [box(body, { height: height - 1 }), styled(keys, { dim: true })];
  }

  #goTo(round: number): void {
    this.#round = Math.max(0, Math.min(round, this.#film.rounds));
    this.#scrolled = 0;
  }

  /** The student's own wolves come first. */
  #followNext(): void {
    const figures = this.#figuresAt(this.#round);
    const next =
      this.#followed === undefined
        ? figures.find(({ species }) => this.#film.species[species]!.seat === 0)
        : figures.find(({ critter }) => critter > this.#followed!);
    this.#followed = (next ?? figures[0])?.critter;
  }

  #wideLens(room: ScreenSize): Lens {
    const { width, height } = this.#film;
    const across = Math.ceil(width / room.width);
    const down = Math.ceil(height / room.height);
    const cellWidth = down === 1 && 2 * width <= room.width ? 2 : 1;
    const [columns, rows] = [Math.ceil(width / across), Math.ceil(height / down)];
    return { left: 0, top: 0, columns, rows, across, down, cellWidth };
  }

  /** The picture stays still until the critter nears its edge, so that moves can be seen. */
  #closeLens(room: ScreenSize, followed: Figure | undefined): Lens {
    const { width, height } = this.#film;
    const columns = Math.min(width, Math.floor(room.width / 2));
    const rows = Math.min(height, room.height);
    const slide = (start: number, place: number | undefined, seen: number, all: number): number => {
      if (seen === all) return 0;
      const offset = wrap((place ?? start + 1) - start, all);
      return offset >= 1 && offset < seen - 1 ? start : wrap(place! - (seen >> 1), all);
    };
    this.#corner = {
      left: slide(this.#corner.left, followed?.x, columns, width),
      top: slide(this.#corner.top, followed?.y, rows, height),
    };
    return { ...this.#corner, columns, rows, across: 1, down: 1, cellWidth: 2 };
  }

  #title({ across, down }: Lens, followed: Figure | undefined): string {
    const { width, height } = this.#film;
    if (followed) return `${this.roles[followed.species]!.label} at (${followed.x}, ${followed.y})`;
    if (this.#followed !== undefined) return "It is gone: tab follows another";
    const scale = across * down > 1 ? `, ${across * down} cells to a character: z zooms in` : "";
    return `${width} × ${height}${scale}`;
  }

  #sidebar(figures: Figure[], width: number): View[] {
    const film = this.#film;
    const counts = headCounts(film, figures);
    const rows = this.roles.map(({ kind, label }, species) => {
      const sample = figures.find((figure) => figure.species === species);
      const isOut = (this.show.brokeIn[species] ?? Infinity) <= this.#round;
      return beside([
        sample ? glyph(film, { ...sample, character: kind[0]! }, 1) : " ",
        " ",
        box(label, { width: width - 6 }),
        styled(box(isOut ? "out" : String(counts[species]), { width: 4, align: "right" }), {
          bold: true,
        }),
      ]);
    });
    const state = this.#round === film.rounds ? "The end" : this.#isPaused ? "Paused" : "Playing";
    return [
      styled(`Round ${this.#round}`, { bold: true }),
      styled(`of ${film.rounds}`, { dim: true }),
      "",
      ...rows,
      "",
      state,
      styled(`speed ${SPEEDS[this.#speed]}/s`, { dim: true }),
    ];
  }

  #console(width: number, height: number): View {
    if (height < 1) return [];
    const size = { width, height, scrolled: this.#scrolled };
    const { view, scrolled } = drawConsole(this.show.remarks, this.#round, size);
    this.#scrolled = scrolled;
    return view;
  }
}
