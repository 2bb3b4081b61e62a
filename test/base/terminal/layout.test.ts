import fc from "fast-check";
import { expect, it } from "vitest";
import { layOut, widthOf } from "../../../src/base/terminal/layout.js";
import { paint } from "../../../src/base/terminal/paint.js";
import { beside, box, styled } from "../../../src/base/terminal/view.js";

const render = (view, depth = 1) => layOut(view).map((line) => paint(line, depth));

it("sets panels side by side, by the width that the eye sees", () => {
  const panel = box(["狼", "e\u0301"], { width: 4, align: "right", border: true, title: "A" });
  expect(
    render(beside([panel, "x"], 1)).map((line) => line.replace(/\p{Cc}\[[\d;]*m/gu, "")),
  ).toEqual(["┌─ A ──┐ x", "│   狼 │  ", "│    e\u0301 │  ", "└──────┘  "]);
});

it("cuts or wraps what is too long", () => {
  expect(render(box("one two three", { width: 7 }))).toEqual(["one tw…"]);
  expect(render(box("one two threefold", { width: 7, wrap: true }))).toEqual([
    "one two",
    "threefo",
    "ld     ",
  ]);
});

it("gives any text exactly the width asked for, and no control characters", () => {
  const texts = fc.string({
    unit: fc.oneof(
      fc.string({ unit: "binary", maxLength: 1 }),
      fc.constantFrom(" ", "\x1b", "\n", "\r", "🐺"),
    ),
  });
  const property = fc.property(texts, fc.nat(12), fc.boolean(), (text, width, wrap) => {
    for (const line of layOut(box(text, { width, wrap }))) {
      expect(widthOf(line)).toBe(width);
      expect(paint(line, 24)).not.toMatch(/\p{Cc}/u);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

it.each([
  [24, "0;1;38;2;0;0;0;48;2;255;215;0"],
  [8, "0;1;38;5;16;48;5;220"],
  [4, "0;1;30;43"],
  [1, "0;1"],
])("puts black on a light background, in %i bits of colour", (depth, codes) => {
  const view = styled(styled("x", { bold: true }), { background: [255, 215, 0] });
  expect(render(view, depth)).toEqual([`\x1b[${codes}mx\x1b[0m`]);
});

it.each([0, 255])("moves the grey %i to where it reads on black and on white", (level) => {
  const [painted] = render(styled("x", { color: [level, level, level] }), 24);
  expect(Math.abs(Number(/38;2;(\d+)/.exec(painted)[1]) - 122)).toBeLessThan(28);
});
