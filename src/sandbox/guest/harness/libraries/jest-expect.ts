export { equals, iterableEquality, subsetEquality } from "@jest/expect-utils";
export { expect } from "expect";
export { format, plugins } from "pretty-format";
