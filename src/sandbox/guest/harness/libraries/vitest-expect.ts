export {
  addCustomEqualityTesters,
  ChaiStyleAssertions,
  customMatchers,
  equals,
  getState,
  GLOBAL_EXPECT,
  iterableEquality,
  JestAsymmetricMatchers,
  JestChaiExpect,
  JestExtend,
  setState,
  subsetEquality,
} from "@vitest/expect";
export { format, plugins } from "@vitest/pretty-format";
export { format as formatLikeNode, objDisplay } from "@vitest/utils/display";
