import type { Pack } from "../grading/assignment/types.js";
import type { LiveSettings } from "./course/settings.js";
import type { GradingQueue } from "./queue/queue.js";

/** What all of a site's assignments share. */
export interface SiteServices {
  settings: LiveSettings;
  queue: GradingQueue;
  /** Packs an assignment as it is now, and refuses one that this site cannot run safely. */
  loadPack(reference: string): Promise<Pack>;
  /** Tells whoever runs the site. */
  onNote(note: string): void;
}
