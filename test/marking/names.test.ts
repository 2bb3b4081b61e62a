import { expect, it } from "vitest";
import { maskFor } from "../../src/marking/page/state/names.js";

it.each(["O’Brien", "O'Brien"])("hides %s whichever apostrophe the student types", (surname) => {
  const student = { identifiers: [`Chloé ${surname}`], result: { checks: [] }, code: [] };
  expect(maskFor(student, []).code("// O'Brien, O’Brien, OBrien")).toBe("// •••, •••, •••");
});
