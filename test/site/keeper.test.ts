import { afterEach, expect, it, vi } from "vitest";
import { FolderKeeper } from "../../src/site/folder/keeper.js";

afterEach(() => vi.useRealTimers());

it("puts off a folder's update during a rush, but never for more than a minute", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance"] });
  let [updates, isCrowded] = [0, true];
  // An update that is held ends at once, and is due again.
  const whyHeld = () => (updates++, "A regrade waits.");
  const keeper = new FolderKeeper({ whyHeld, isCrowded: () => isCrowded, onNote() {} });
  keeper.updateSoon();
  await vi.advanceTimersByTimeAsync(59_000);
  expect(updates).toBe(0);
  await vi.advanceTimersByTimeAsync(30_000);
  expect(updates).toBe(1);
  await keeper.hurry();
  expect(updates).toBe(2);
  isCrowded = false;
  await vi.advanceTimersByTimeAsync(1000);
  expect(updates).toBe(3);
  keeper.close();
});
