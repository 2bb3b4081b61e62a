import { expect, it } from "vitest";
import { diagnose } from "../../src/sandbox/host/engine.js";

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
  expect(diagnose(problem, { platform: "linux", arch: "x64", version: "v20.19.0" })).toMatch(cure);
});

it.each([
  ["darwin", "x64", /not come prebuilt for Intel Macs.*xcode-select/],
  ["win32", "arm64", /not come prebuilt for Windows on ARM.*Visual Studio/],
  ["linux", "ppc64", /not come prebuilt for linux ppc64.*C\+\+ compiler/],
  ["darwin", "arm64", /^(?!.*compil).*another version of Node/],
])("knows whether %s on %s has a prebuilt sandbox", (platform, arch, cure) => {
  for (const problem of ["", "No native build was found for this platform"]) {
    expect(diagnose(problem, { platform, arch, version: "v24.1.0" })).toMatch(cure);
  }
});
