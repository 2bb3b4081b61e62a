import { beside, box, styled, type ScreenSize, type View } from "gradebox";

const WIDTH = 80;
const HEIGHT = 24;

export type Tip = [keys: string, effect: string];

export interface MenuItem {
  label: string;
  note?: string;
  isOff?: boolean;
}

/** Every screen is 80 × 24 in the middle of the window, with its keys on the last line. */
export function page(size: ScreenSize, content: View, tips: Tip[]): View {
  const keys = tips.map(([key, effect]) =>
    beside([styled(key, { bold: true }), styled(effect, { dim: true })], 1),
  );
  const above = Array.from({ length: Math.floor((size.height - HEIGHT) / 2) }, () => "");
  const body = box(content, { width: WIDTH, height: HEIGHT - 1, align: "center" });
  return box([above, body, beside(keys, 3)], { width: size.width, align: "center" });
}

export function heading(text: string): View {
  return styled(text, { bold: true });
}

export function warning(text: string): View {
  return styled(text, { color: "red", bold: true });
}

/** Keeps its lines flush left, wherever it is put. */
export function block(content: View, width?: number): View {
  return box(content, { width, wrap: width !== undefined });
}

export function menu(items: MenuItem[], selected: number | undefined): View {
  const width = Math.min(24, Math.max(...items.map(({ label }) => label.length)));
  return block(
    items.map(({ label, note = "", isOff }, index) => {
      const isSelected = index === selected;
      const text = beside([isSelected ? " >" : "  ", box(label, { width }), ""], 1);
      const style = { inverse: isSelected, bold: isSelected, dim: isOff };
      return beside([styled(text, style), styled(note, { dim: true })], note ? 1 : 0);
    }),
  );
}
