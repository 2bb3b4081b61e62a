import type { Line } from "./layout.js";
import type { BasicColor, TextColor, TextStyle } from "./view.js";

type Rgb = readonly [number, number, number];

/** Each basic colour's code, and roughly how themes show it. */
const BASIC: Record<BasicColor | "black" | "white", [code: number, rgb: Rgb]> = {
  black: [30, [0, 0, 0]],
  red: [31, [205, 49, 49]],
  green: [32, [13, 188, 121]],
  yellow: [33, [229, 200, 16]],
  blue: [34, [36, 90, 200]],
  magenta: [35, [188, 63, 188]],
  cyan: [36, [17, 168, 205]],
  gray: [90, [110, 110, 110]],
  white: [97, [255, 255, 255]],
};
const ATTRIBUTES = { bold: 1, dim: 2, underline: 4, inverse: 7 } as const;
const CUBE_LEVELS = [0, 95, 135, 175, 215, 255];
// Between these luminances, a colour has a contrast of 3 to 1 with both black and white.
const [DARKEST, LIGHTEST] = [0.12, 0.29];
const READS_BEST_WITH_BLACK = 0.18;

/** A line with its escape codes. `depth` is the terminal's bits of colour: 1, 4, 8 or 24. */
export function paint(line: Line, depth: number): string {
  let painted = "";
  let current = "";
  let previous: TextStyle | undefined;
  for (const { text, style } of line) {
    const codes = style === previous ? current : codesOf(style, depth);
    if (codes !== current) painted += `\x1b[0${codes}m`;
    painted += text;
    [current, previous] = [codes, style];
  }
  return current ? `${painted}\x1b[0m` : painted;
}

function codesOf(style: TextStyle, depth: number): string {
  const names = Object.keys(ATTRIBUTES) as (keyof typeof ATTRIBUTES)[];
  const codes: (string | number)[] = names.flatMap((name) => (style[name] ? ATTRIBUTES[name] : []));
  if (depth > 1) {
    const color = legibleColor(style);
    if (color) codes.push(colorCode(color, depth, 0));
    if (style.background) codes.push(colorCode(style.background, depth, 10));
  }
  return codes.map((code) => `;${code}`).join("");
}

function legibleColor({ color, background }: TextStyle): TextColor | undefined {
  if (!background) return typeof color === "object" ? towardsMidtone(color) : color;
  const behind = typeof background === "string" ? BASIC[background][1] : background;
  return color ?? BASIC[luminance(behind) > READS_BEST_WITH_BLACK ? "black" : "white"][1];
}

function luminance([red, green, blue]: Rgb): number {
  const linear = (channel: number): number => (channel / 255) ** 2.2;
  return 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue);
}

function towardsMidtone(color: Rgb): Rgb {
  const target = luminance(color) < DARKEST ? 255 : 0;
  const step = (channel: number): number => channel + (target - channel) * 0.03;
  while (target ? luminance(color) < DARKEST : luminance(color) > LIGHTEST) {
    color = [step(color[0]), step(color[1]), step(color[2])];
  }
  return color;
}

function nearest<T>(options: T[], distance: (option: T) => number): T {
  return options.reduce((best, option) => (distance(option) < distance(best) ? option : best));
}

/** `offset` is 0 for text and 10 for its background. */
function colorCode(color: TextColor, depth: number, offset: number): string | number {
  if (typeof color === "string") return BASIC[color][0] + offset;
  if (depth >= 24) return `${38 + offset};2;${color.map(Math.round).join(";")}`;
  if (depth >= 8) {
    const levels = color.map((channel) => nearest(CUBE_LEVELS, (to) => Math.abs(to - channel)));
    const index = levels.reduce((sum, level) => sum * 6 + CUBE_LEVELS.indexOf(level), 0);
    return `${38 + offset};5;${16 + index}`;
  }
  const [code] = nearest(Object.values(BASIC), ([, rgb]) =>
    Math.hypot(...rgb.map((channel, at) => channel - color[at]!)),
  );
  return code + offset;
}
