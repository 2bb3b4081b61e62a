import { join } from "node:path";
import { z } from "zod";
import { readStored, writeStored } from "../../base/storage/stored.js";
import type { Signature } from "../../gradebook/decisions/types.js";
import { formatOf } from "../../gradebook/folder/schemas.js";

const schema = z.object({ released: z.object({ by: z.string(), at: z.string() }).optional() });
const FORMAT = formatOf<z.infer<typeof schema>>(schema);

/** Whether students may see an assignment's marks. */
export class Release {
  /** Who released them and when, while they are released. */
  current: Signature | undefined;
  private readonly path: string;

  constructor(graded: string) {
    this.path = join(graded, "release.json");
    this.current = readStored(this.path, FORMAT)?.released;
  }

  /** When this returns, the change is on the disk. */
  set(released: Signature | undefined): void {
    writeStored(this.path, FORMAT, { released }, { durable: true });
    this.current = released;
  }
}
