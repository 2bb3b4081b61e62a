// What passes between Gradebox and its program in the jail, which runs a project's own tools.
import type { BareFinding } from "../findings.js";
import type { ToolPlace } from "../types.js";

/** The folder in the jail's project that holds the program and its tasks. The tools pass over it. */
export const OWN_FOLDER = ".gradebox-tools";
export const TASKS_FILE = `${OWN_FOLDER}/tasks.json`;
export const ANSWER_FILE = `${OWN_FOLDER}/answer.json`;
/** The exit code of a Node whose heap is full. */
export const ABORTED = 134;

export interface ToolTask extends ToolPlace {
  /** The files below the place that the student wrote or changed, as text by path in the project. */
  texts: Record<string, string>;
}

export interface ToolOutcome {
  remarks: BareFinding[];
  /** Whether the settings have the tool look for errors in any of the student's files. */
  hasChecked: boolean;
}

export type ToolAnswer = { outcomes: ToolOutcome[] } | { error: string };
