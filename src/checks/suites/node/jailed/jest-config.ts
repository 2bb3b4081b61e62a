// Says what a resolved config of jest's holds that the isolate would have to follow.
import { createRequire } from "node:module";
import { describeConfig, isSet, loadedFiles } from "./config.js";
import { ownerOf, type Fields } from "./session.js";

const UNFOLLOWED =
  "automock globals globalSetup globalTeardown moduleNameMapper modulePaths resolver resetModules snapshotSerializers snapshotResolver extensionsToTreatAsEsm testEnvironmentOptions sandboxInjectedGlobals extraGlobals runtime moduleLoader testNamePattern filter".split(
    " ",
  );
/** Babel's preset for TypeScript is not plain: it ignores tsconfig.json, which the isolate follows. */
const PLAIN_PRESET = /@babel[\\/]preset-env[\\/]/;

function packageOf(path: string): string {
  return (
    /.*node_modules[\\/]((@[^\\/]+[\\/])?[^\\/]+)/.exec(path)?.[1] ?? "a file of the project's"
  );
}

/** Asks babel what it would do with a test file. */
function babelFor(
  transformer: string,
  cwd: string,
  filename: string,
): { files: unknown[]; differences: string[] } {
  try {
    const babel = createRequire(transformer)("@babel/core");
    const { options, babelrc, config } = babel.loadPartialConfig({ cwd, filename });
    const isPlain = ({ file, options }: Fields): boolean =>
      PLAIN_PRESET.test(file?.resolved) &&
      Object.keys(options ?? {}).every((key) => key === "targets");
    const others = [
      ...options.plugins,
      ...options.presets.filter((each: Fields) => !isPlain(each)),
    ];
    const differences = others.map(({ file }) => `babel with ${file?.request ?? "a plugin"}`);
    return {
      files: [babelrc, config],
      differences: isSet(options.assumptions)
        ? [...differences, "babel's assumptions"]
        : differences,
    };
  } catch {
    return { files: [], differences: ["a config of babel's that could not be asked"] };
  }
}

export function describeJest(run: Fields, config: Fields, environment: Fields, path: string): void {
  const transforms = (config.transform as [string, string, Fields?][]).map(
    ([, transformer, options]) =>
      packageOf(transformer) === "babel-jest" && !isSet(options)
        ? babelFor(transformer, config.rootDir, path)
        : { files: [transformer], differences: [`the transform ${packageOf(transformer)}`] },
  );
  const { enableGlobally, ...timerOptions } = config.fakeTimers ?? {
    enableGlobally: /fake|modern|legacy/.test(config.timers),
  };
  const { clearMocks, resetMocks, restoreMocks } = config;
  const isNode =
    environment.constructor.name === "NodeEnvironment" &&
    packageOf(config.testEnvironment) === "jest-environment-node";
  describeConfig(
    [
      ...loadedFiles(),
      ...transforms.flatMap(({ files }) => files),
      ...Object.values({ ...run, ...config })
        .flat(2)
        .filter((each) => typeof each === "string" && ownerOf(each) === "instructor"),
    ],
    [...config.setupFiles, ...config.setupFilesAfterEnv],
    {
      timeoutMs: config.testTimeout ?? run.testTimeout,
      clearMocks,
      resetMocks,
      restoreMocks,
      fakeTimers: enableGlobally,
    },
    [
      !isNode && (environment.dom ? "jsdom" : "an environment other than Node's"),
      ...transforms.flatMap(({ differences }) => differences),
      ...UNFOLLOWED.filter((key) => isSet(config[key]) || isSet(run[key])).map(
        (key) => `jest's ${key}`,
      ),
      (isSet(timerOptions) || config.timers === "legacy") && "jest's fakeTimers",
      config.moduleDirectories.join() !== "node_modules" && "jest's moduleDirectories",
      config.injectGlobals === false && "jest's injectGlobals",
      packageOf(config.testRunner) !== "jest-circus" &&
        `the test runner ${packageOf(config.testRunner)}`,
      !/jest-runner([\\/]|$)/.test(config.runner) && "jest's runner",
    ],
  );
}
