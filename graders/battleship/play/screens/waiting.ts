import { failureText, type Contestant, type ScreenControl, type Task } from "gradebox";
import type { App } from "../app.js";
import { block, page, warning } from "../drawing/page.js";
import { isBack, isConfirm } from "../keys.js";
import type { Foul } from "../tasks.js";

/** Has computer players work out a game. If one breaks a rule, it shows how and gives undefined. */
export async function consult<Input, Output extends object>(
  app: App,
  control: ScreenControl,
  task: Task<Input, Output | Foul>,
  contestants: Contestant[],
  input: Input,
): Promise<Output | undefined> {
  app.show({
    draw: (size) => page(size, ["\n".repeat(9), "The fleets are putting to sea…"], []),
    onKey: () => undefined,
  });
  control.redraw();
  const output = await app.run(task, contestants, input);
  if (!("failure" in output)) return output;
  const account = failureText({ ...output.failure, calls: undefined, printed: undefined });
  const verdict = warning(`${contestants[output.culprit]!.name} cannot finish a game`);
  app.show({
    draw: (size) => page(size, [verdict, "", block(account, 76)], [["Enter", "back"]]),
    onKey(key) {
      if (isConfirm(key) || isBack(key)) app.showStart();
    },
  });
  return undefined;
}
