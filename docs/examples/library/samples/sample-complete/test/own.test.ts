import { expect, it } from "vitest";
import { Library } from "../src/library.js";
import { fine } from "../src/rules/fines.js";

it("charges nothing on the due day", () => {
  expect(fine(3, 3)).toBe(0);
});

it("caps a fine", () => {
  expect(fine(0, 1000)).toBe(500);
});

it("lends a book only once", () => {
  const library = new Library();
  library.lend("Kim", 0);
  expect(() => library.lend("Kim", 0)).toThrow();
});

it("orders overdue books", () => {
  const library = new Library();
  library.lend("Kim", 2);
  library.lend("Emma", 1);
  expect(library.overdue(99)).toEqual(["Emma", "Kim"]);
});
