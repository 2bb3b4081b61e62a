import { beforeEach, describe, expect, it } from "vitest";
import { Library } from "../src/library.js";

let library: Library;
beforeEach(() => {
  library = new Library();
});

describe("lend", () => {
  it.each([0, 1, 100])("gives 14 days from day %i", (today) => {
    expect(library.lend("Emma", today)).toBe(today + 14);
  });

  it("refuses a book that is out", () => {
    library.lend("Emma", 0);
    expect(() => library.lend("Emma", 1)).toThrow("Emma is on loan");
  });

  it("lends a book again once it is back", () => {
    library.lend("Emma", 0);
    library.takeBack("Emma", 2);
    expect(library.lend("Emma", 3)).toBe(17);
  });
});

describe("takeBack", () => {
  it.each([
    [5, 0],
    [14, 0],
    [15, 25],
    [90, 500],
  ])("on day %i charges %i cents", (today, cents) => {
    library.lend("Emma", 0);
    expect(library.takeBack("Emma", today)).toBe(cents);
  });

  it("refuses a book that is not out", () => {
    expect(() => library.takeBack("Emma", 0)).toThrow("Emma is not on loan");
  });
});

describe("overdue", () => {
  it("is empty at first", () => {
    expect(library.overdue(50)).toEqual([]);
  });

  it("leaves out a book on its due day", () => {
    library.lend("Emma", 0);
    expect(library.overdue(14)).toEqual([]);
  });

  it("lists a book on the day after", () => {
    library.lend("Emma", 0);
    expect(library.overdue(15)).toEqual(["Emma"]);
  });

  it("leaves out a book that is back", () => {
    library.lend("Emma", 0);
    library.takeBack("Emma", 20);
    expect(library.overdue(21)).toEqual([]);
  });

  it("puts the longest overdue first", () => {
    library.lend("Emma", 5);
    library.lend("Ulysses", 1);
    library.lend("Kim", 3);
    expect(library.overdue(30)).toEqual(["Ulysses", "Kim", "Emma"]);
  });
});
