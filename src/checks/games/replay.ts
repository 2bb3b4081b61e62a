/** A recorded game. It goes into a web page, so it holds no code and nothing a player printed. */
export interface Replay<Data = unknown> {
  frames: number;
  /** Lines for the chart beside the replay, each sampled evenly from first frame to last. */
  chart?: { title: string; series: ChartSeries[] };
  /** Whatever the game's drawing needs, as plain JSON. */
  data: Data;
}

export interface ChartSeries {
  /** A label, or the seat whose entrant's name is the label. */
  label: string | { seat: 0 | 1 };
  color: string;
  values: number[];
}

/** A place in the picture, from 0 to 1 across and down. */
export interface Spot {
  x: number;
  y: number;
}

/** How one seat shows in the picture. */
export interface Side {
  color: string;
  /** A word or two, such as "red" or "left". */
  label?: string;
}

export interface LegendEntry {
  text: string;
  /** Paints a sample in a square of this side. */
  draw?(context: CanvasRenderingContext2D, size: number): void;
}

/** Where a method takes `followed`, it is the id of the piece that the viewer follows, if any. */
export interface ReplayView {
  /** Width divided by height. */
  aspect: number;
  framesPerSecond: number;
  /** Paints any frame, in any order, over the whole picture. Zooming makes that larger. */
  draw(
    context: CanvasRenderingContext2D,
    frame: number,
    width: number,
    height: number,
    followed?: number,
  ): void;
  /** One line of text under the picture. */
  caption?(frame: number, followed?: number): string;
  /** By seat, shown beside the names. Without it, the seats take their colours from the chart. */
  sides?: Side[];
  /** By seat, shown beside the names. */
  scores?(frame: number): number[];
  legend?: LegendEntry[];
  /** Lets the viewer zoom in, up to this many times. */
  maxZoom?: number;
  /** What the viewer can follow, in the order offered. `name` is the word for one of them. */
  pieces?: { name: string; at(frame: number): (Spot & { id: number })[] };
  /** The frames that the viewer can jump between, in order. `name` is the word for one of them. */
  moments?: { name: string; list(followed?: number): { frame: number; spot?: Spot }[] };
  /** How many times faster than usual to pass this frame. Above 1 where little happens. */
  pace?(frame: number): number;
}

/** What a page shows beside a replay. */
export interface ReplayExtras {
  /** How the game ended, in a sentence. */
  result?: string;
  /** Problems, which stay in view. */
  notes?: string[];
  /** What the players printed, in order. It appears as the replay reaches each frame. */
  printed?: { frame: number; label: string; text: string }[];
}

/** The default export of a game's `replay.ts`, which runs in the browser. */
export type ReplayDrawing<Data = unknown> = (replay: Replay<Data>, names: string[]) => ReplayView;
