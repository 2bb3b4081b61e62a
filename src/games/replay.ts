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

export interface ReplayView {
  /** Width divided by height. */
  aspect: number;
  framesPerSecond: number;
  /** Paints any frame, in any order, over the whole canvas. */
  draw(context: CanvasRenderingContext2D, frame: number, width: number, height: number): void;
  /** One line of text under the picture. */
  caption?(frame: number): string;
}

/** The default export of a game's `replay.ts`, which runs in the browser. */
export type ReplayDrawing<Data = unknown> = (replay: Replay<Data>, names: string[]) => ReplayView;
