// Views are plain data. Measuring them is left to layout.ts, which loads only when a screen opens.

export type BasicColor = "red" | "green" | "yellow" | "blue" | "magenta" | "cyan" | "gray";

/** A colour of the user's own theme, or red, green and blue from 0 to 255. */
export type TextColor = BasicColor | readonly [number, number, number];

export interface TextStyle {
  /** With no background, an RGB colour is lightened or darkened until it reads on any terminal. */
  color?: TextColor;
  /** With no colour, the text is black or white, whichever reads better. */
  background?: TextColor;
  // These four are kept under NO_COLOR.
  bold?: boolean;
  dim?: boolean;
  underline?: boolean;
  inverse?: boolean;
}

export interface BoxOptions {
  /** In columns, inside any border. Longer lines are cut. By default, that of the content. */
  width?: number;
  /** In lines, inside any border. Further lines are cut. */
  height?: number;
  align?: "left" | "center" | "right";
  /** Breaks long lines between words instead of cutting them. */
  wrap?: boolean;
  /** Draws a line around it, with a space inside: 4 more columns and 2 more lines. */
  border?: boolean;
  /** Shown in the top border. */
  title?: string;
}

/** What a screen shows. A string is only ever text, and an array is stacked from top to bottom. */
export type View =
  | string
  | readonly View[]
  | { readonly kind: "styled"; readonly content: View; readonly style: TextStyle }
  | { readonly kind: "beside"; readonly parts: readonly View[]; readonly gap: number }
  | { readonly kind: "box"; readonly content: View; readonly options: BoxOptions };

/** Gives a view a style. Where styles nest, the inner one wins. */
export function styled(content: View, style: TextStyle): View {
  return { kind: "styled", content, style };
}

/** Sets views side by side, `gap` columns apart: the pieces of one line, or whole panels. */
export function beside(parts: readonly View[], gap = 0): View {
  return { kind: "beside", parts, gap };
}

/** Pads, cuts, aligns, wraps or frames a view. */
export function box(content: View, options: BoxOptions): View {
  return { kind: "box", content, options };
}
