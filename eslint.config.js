import js from "@eslint/js";
import globals from "globals";
import tseslint from "typescript-eslint";

// A folder of src/ may import only from the rows above its own.
const LAYERS = [
  ["base"],
  ["intake"],
  ["migrations", "source"],
  ["sandbox"],
  ["checks"],
  ["grading"],
  ["ui"],
  ["similarity", "tournament"],
  ["gradebook"],
  ["marking"],
  ["site"],
  ["publishing"],
  ["cli"],
];
const LIBRARY_OWNERS = { esbuild: "source", "isolated-vm.*": "sandbox", bullmq: "grading" };

/** no-restricted-imports sees only declarations, so `import()` gets the same patterns as selectors. */
function forbidImports(files, patterns) {
  const calls = patterns.map(({ regex, message }) => ({
    selector: `:matches(ImportExpression, TSImportType)[source.value=/${regex.replaceAll("/", "\\u002f")}/]`,
    message,
  }));
  return {
    files,
    rules: {
      "no-restricted-imports": ["error", { patterns }],
      "no-restricted-syntax": ["error", ...calls],
    },
  };
}

const layerRules = LAYERS.flatMap((folders, depth) =>
  folders.map((folder) => {
    const later = [...LAYERS.slice(depth + 1).flat(), "graders", "assignments"];
    const libraries = Object.entries(LIBRARY_OWNERS).filter(([, owner]) => owner !== folder);
    return forbidImports(
      [`src/${folder}/**`],
      [
        { regex: `^(\\.\\./)+(${later.join("|")})/`, message: "Imports follow the layers." },
        ...libraries.map(([name, owner]) => ({ regex: `^${name}$`, message: `Use src/${owner}.` })),
      ],
    );
  }),
);

export default tseslint.config(
  { ignores: ["dist", "gradebox-out", "submissions", "**/wrong", "test/fixtures"] },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: {
      "@typescript-eslint/no-unused-vars": ["error", { ignoreRestSiblings: true }],
    },
  },
  {
    files: ["src/**/*.{ts,tsx}", "graders/**/*.ts", "bench/**/*.ts"],
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
    },
  },
  {
    // Starter files name the parameters and imports that the student will need.
    files: ["assignments/**", "**/starter/**"],
    rules: { "@typescript-eslint/no-unused-vars": "off" },
  },
  {
    // Students may write CommonJS, and a right solution in that style proves that it passes.
    files: ["**/right/**/*.js"],
    rules: { "@typescript-eslint/no-require-imports": "off" },
  },
  {
    // This example is an ordinary CommonJS project with jest's globals.
    files: ["docs/examples/express/**"],
    languageOptions: { globals: globals.jest },
    rules: { "@typescript-eslint/no-require-imports": "off" },
  },
  { files: ["docs/examples/react/**/*.jsx"] },
  ...layerRules,
  forbidImports(
    ["src/sandbox/guest/**"],
    [
      {
        regex: "^(\\.\\./)+(host|intake|source|base(?!/node/)|checks|grading)/",
        message: "The guest imports nothing of the host.",
      },
    ],
  ),
  forbidImports(["graders/**"], [{ regex: "/src/", message: 'Graders import only "gradebox".' }]),
);
