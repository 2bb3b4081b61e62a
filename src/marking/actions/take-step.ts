import { UserError } from "../../base/errors.js";
import { decideExcuse, decideOverride } from "../../gradebook/decisions/override.js";
import type { Step } from "../../gradebook/decisions/steps.js";
import { actionSchema, type Action, type ActionOf } from "./actions.js";
import {
  addComment,
  applySaved,
  changeComment,
  changeSaved,
  createSaved,
} from "./comment-steps.js";
import { dealOut, markDone, setPoints } from "./mark-steps.js";
import { entryFor, type StepBody, type Setting } from "./setting.js";

/** The step that an action makes, or undefined if it changes nothing. It checks the action's shape. */
export function stepFor(given: Action, setting: Setting): Step | undefined {
  const { data: action, error } = actionSchema.safeParse(given);
  if (!action) {
    const { path, message } = error.issues[0]!;
    throw new UserError(message.endsWith(".") ? message : `${path.join(".")}: ${message}.`);
  }
  const { summary, edits = [], decisions = [], undoes } = bodyFor(action, setting);
  if (edits.length + decisions.length === 0 && undoes === undefined) return undefined;
  return { id: setting.id, ...setting.signature, summary, edits, decisions, undoes };
}

function bodyFor(action: Action, setting: Setting): StepBody {
  switch (action.kind) {
    case "comment":
      return addComment(action, setting);
    case "edit-comment":
    case "keep-comment":
    case "remove-comment":
      return changeComment(action, setting);
    case "create-saved":
      return createSaved(action, setting);
    case "edit-saved":
    case "retire-saved":
      return changeSaved(action, setting);
    case "apply-saved":
      return applySaved(action, setting);
    case "set-points":
      return setPoints(action, setting);
    case "done":
      return markDone(action, setting);
    case "share-out":
      return dealOut(action, setting);
    case "override":
    case "excuse":
      return rule(action, setting);
    case "undo": {
      const last = setting.marking.lastStepOf(setting.signature.by);
      return { summary: `Undone: ${last?.summary}`, undoes: last?.id };
    }
  }
}

function rule(action: ActionOf<"override" | "excuse">, setting: Setting): StepBody {
  if (!action.clear && !action.reason) {
    throw new UserError("Say why. The reason is kept for staff, and students do not see it.");
  }
  const decide = action.kind === "override" ? decideOverride : decideExcuse;
  return {
    summary: `${action.clear ? "Took back" : "Gave"} an ${action.kind}`,
    decisions: decide(entryFor(action, setting), action, setting.signature, setting.book),
  };
}
