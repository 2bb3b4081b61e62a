// Node loads this before anything else, in every process and thread of an instructor's command.
import { ENTRY_VARIABLE } from "./protocol.js";

// A student's code must not find this module. A thread that it starts has no entry.
delete require.cache[__filename];
// eslint-disable-next-line @typescript-eslint/no-require-imports
if (process.env[ENTRY_VARIABLE]) require("./join.js");
