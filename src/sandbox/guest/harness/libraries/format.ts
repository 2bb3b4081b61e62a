export { format, plugins } from "@vitest/pretty-format";
