// What the platform's modules get from "gradebox:runtime". Students' code cannot import it.
import { askHost } from "./host.js";

export const PROJECT_ROOT = "/project";

export const services = {
  projectRoot: PROJECT_ROOT,
  /** The paths of the assignment's data files, within the project. */
  dataFiles: (): string[] => JSON.parse(askHost("data files")) as string[],
  /** One such file's bytes, in base64. */
  readData: (path: string): string => askHost("data", path),
};

export type Services = typeof services;
