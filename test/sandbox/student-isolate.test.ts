import { expect, it } from "vitest";
import { StudentIsolate } from "../../src/sandbox/host/student-isolate.js";

it("starts afresh after an overrun, once no other context is in use", () => {
  const isolate = new StudentIsolate(64);
  const [overran, other] = [isolate.takeContext(), isolate.takeContext()];
  isolate.giveBack(overran, true);
  expect(other.isGone).toBe(false);
  isolate.giveBack(other, false);
  expect(isolate.heapMb).toBe(0);

  const next = isolate.takeContext();
  isolate.giveBack(next, false);
  expect([other.isGone, next.isGone]).toEqual([true, false]);
  isolate.dispose();
});
