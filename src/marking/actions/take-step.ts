import { UserError } from "../../base/errors.js";
import { decideExcuse, decideOverride } from "../../gradebook/decisions/override.js";
import type { LoggedStep } from "../../gradebook/decisions/steps.js";
import { parseAction, type Action, type ActionOf } from "./actions.js";
import {
  addComment,
  applySaved,
  changeComment,
  changeSaved,
  createSaved,
} from "./comment-steps.js";
import { dealOut, markDone, setPoints } from "./mark-steps.js";
import { entryFor, type StepBody, type StepContext } from "./step-context.js";

/** The step that an action makes, or undefined if it changes nothing. It checks the action's shape. */
export function stepFor(given: Action, context: StepContext): LoggedStep | undefined {
  const { summary, edits = [], decisions = [], undoes } = bodyFor(parseAction(given), context);
  if (edits.length + decisions.length === 0 && undoes === undefined) return undefined;
  return { id: context.id, ...context.signature, summary, edits, decisions, undoes };
}

function bodyFor(action: Action, context: StepContext): StepBody {
  switch (action.kind) {
    case "comment":
      return addComment(action, context);
    case "edit-comment":
    case "keep-comment":
    case "remove-comment":
      return changeComment(action, context);
    case "create-saved":
      return createSaved(action, context);
    case "edit-saved":
    case "retire-saved":
      return changeSaved(action, context);
    case "apply-saved":
      return applySaved(action, context);
    case "set-points":
      return setPoints(action, context);
    case "done":
      return markDone(action, context);
    case "share-out":
      return dealOut(action, context);
    case "override":
    case "excuse":
      return rule(action, context);
    case "undo": {
      const last = context.marking.lastStepOf(context.signature.by);
      return { summary: `Undone: ${last?.summary}`, undoes: last?.id };
    }
  }
}

function rule(action: ActionOf<"override" | "excuse">, context: StepContext): StepBody {
  if (!action.clear && !action.reason) {
    throw new UserError("Say why. The reason is kept for staff, and students do not see it.");
  }
  const decide = action.kind === "override" ? decideOverride : decideExcuse;
  return {
    summary: `${action.clear ? "Took back" : "Gave"} an ${action.kind}`,
    decisions: decide(entryFor(action, context), action, context.signature, context.book),
  };
}
