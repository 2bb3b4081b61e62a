import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { commandLine, quoted } from "../../../src/base/text/command-line.js";

describe("printed commands", () => {
  it("leaves plain words bare, and puts others in the quotes that every shell knows", () => {
    expect(commandLine(["gradebox", "report", "HW 1", "--only", "a,b", "Übung/1.csv", ""])).toBe(
      'gradebox report "HW 1" --only "a,b" Übung/1.csv ""',
    );
  });

  it.each([
    ["C:\\Users\\Ann Ash", '"C:\\Users\\Ann Ash"'],
    ["HW 1\\", '"HW 1\\\\"'],
    ["O'Neil's $5", "'O''Neil''s $5'"],
  ])("spells %s for Windows", (word, spelt) => {
    expect(quoted(word, "win32")).toBe(spelt);
  });

  it.skipIf(process.platform === "win32")("gives bash each word as it was", () => {
    const unit = fc.constantFrom(..."aé1 \n'\"\\$`!*?~#&;|<>(){}[]=%,@-");
    const words = fc.sample(fc.string({ unit, maxLength: 6 }), { seed: 1, numRuns: 2000 });
    const input = `printf '%s\\0' ${commandLine(words)}`;
    expect(execFileSync("bash", { input, encoding: "utf8" })).toBe(`${words.join("\0")}\0`);
  });
});
