import { expect, it } from "vitest";
import { maskFor } from "../../src/marking/page/state/names.js";

const row = (id, name, work = id) => ({ id, work, identifiers: [id, name] });

it.each(["O’Brien", "O'Brien"])("hides %s whichever apostrophe the student types", (surname) => {
  const mask = maskFor("c1", [row("c1", `Chloé ${surname}`)], undefined);
  expect(mask.code("// O'Brien, O’Brien, OBrien")).toBe("// •••, •••, •••");
});

it("hides a partner, a classmate and a file's name, and leaves the code's own names", () => {
  const rows = [
    row("aash", "Amy Ash"),
    row("bbirch", "Ben Birch", "aash"),
    row("total", "Cy Cedar"),
  ];
  const { code, prose } = maskFor("aash", rows, undefined);
  expect(code('total = "cy cedar"; // Ben, with total')).toBe('total = "•••"; // •••, with •••');
  expect(prose("Not shown: AmyAsh_report.pdf. It crashed.")).toBe(
    "Not shown: ••••••_report.pdf. It crashed.",
  );
});
