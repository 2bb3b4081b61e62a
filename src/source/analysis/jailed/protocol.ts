// What passes between Gradebox and its program in the jail, which runs a project's own tools.
import type { BareFinding } from "../findings.js";
import type { AnalysisReport, ToolPlace } from "../types.js";

/** The folder in the jail's project that holds the program and its plan. The tools pass over it. */
export const OWN_FOLDER = ".gradebox-tools";
/** The exit code of a Node whose heap is full. */
export const ABORTED = 134;

export interface ToolPlan {
  /** The requests appear as files at this path with 0, 1, 2 and so on added. */
  inbox: string;
  /** The real node_modules folders, by their paths in the project. */
  packages: Record<string, string>;
}

export interface ToolRequest {
  places: ToolPlace[];
  /** The whole project, as text by path. */
  files: Record<string, string>;
  /** The paths of the files that the student wrote or changed. */
  judged: string[];
  solutionPaths: string[];
}

/** With `isReusable`, the answer owes nothing to earlier requests, and will not affect later ones. */
export type ToolAnswer = ({ report: AnalysisReport } | { error: string }) & {
  isReusable?: boolean;
};

export type FromTool = ToolAnswer | { working: { file?: string } };

/** The student's files that one place's tool is to judge. */
export interface ToolTask {
  tool: ToolPlace["tool"];
  /** The project's folder and the place's, on disk. */
  root: string;
  folder: string;
  /** Text by path in the project. */
  texts: Map<string, string>;
  /** Hears that the tool has started, and then of each file that it turns to. */
  onWork(file?: string): void;
}

export interface ToolOutcome {
  remarks: BareFinding[];
  /** Whether the settings have the tool look for errors in any of the files. */
  hasChecked: boolean;
  isReusable: boolean;
}
