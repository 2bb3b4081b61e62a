import { parseArgs } from "@pkgjs/parseargs";

export default { parseArgs };
