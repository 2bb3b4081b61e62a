import { expect, it } from "vitest";
import { diagnose } from "../../src/sandbox/engine.js";

it.each([
  [
    "was compiled against a different Node.js version using NODE_MODULE_VERSION 115",
    /another version of Node/,
  ],
  ["Cannot find module './out/isolated_vm'", /--ignore-scripts/],
  ["", /C\+\+ compiler/],
  [
    "libstdc++.so.6: cannot open shared object file\n    at dlopen",
    /^libstdc\+\+\.so\.6: cannot open shared object file$/,
  ],
])("names the cause when loading says %j", (problem, cure) => {
  expect(diagnose(problem)).toMatch(cure);
});
