import { createHash } from "node:crypto";
import { posix } from "node:path";
import { isSourceFile } from "../../base/file-kinds.js";
import { fileNameOf } from "../../base/module-paths.js";
import { markup } from "../../base/text/html.js";
import type { Pack } from "../../grading/assignment/types.js";
import { shipped } from "../../grading/shipping/recipe.js";
import { asJson, inFolder, runtimeFiles, type Files } from "../export/runtime.js";
import { ledgerData } from "./hosted-attempts.js";
import { graderFailure, POLICY_FILE, type Host, type Policy } from "./hosted-results.js";
import { DEFAULT_IMAGE, GRADESCOPE_MINUTES, type HostedSettings } from "./hosted-settings.js";

/** A project gets the most that PrairieLearn allows, as its runner may take five minutes by itself. */
const PRAIRIELEARN_SECONDS = { usual: 300, project: 600 };
/** A host gives no score past its time limit, so the grader stops this much sooner. */
const SPARE_SECONDS = 30;

/** A host's folders. PrairieLearn mounts its own over `root`, so the packages lie elsewhere. */
const PATHS = {
  gradescope: {
    ...{ variable: "AUTOGRADER_ROOT", root: "/autograder", home: "source" },
    ...{ submission: "submission", packages: "$root/packages" },
  },
  prairielearn: {
    ...{ variable: "GRADE_ROOT", root: "/grade", home: "tests" },
    ...{ submission: "student", packages: "/gradebox-packages" },
  },
};

/** The lines of a script that say where things are. */
function placesOn(host: Host): string {
  const { variable, root, packages } = PATHS[host];
  return `root="\${${variable}:-${root}}"
export GRADEBOX_PACKAGES="\${GRADEBOX_PACKAGES:-${packages}}"`;
}

function runScript(host: Host, seed: number, hostSeconds: number): string {
  const paths = PATHS[host];
  return `#!/bin/sh
${placesOn(host)}
export GRADEBOX_SEED=${seed}
results="$root/results/results.json"
mkdir -p "$root/results"
# This file stands unless the grader writes a better one, so there is always a valid result.
cp "$root/${paths.home}/grader-failed.json" "$results"
timeout -s KILL ${hostSeconds - SPARE_SECONDS} node "$root/${paths.home}/gradebox/dist/hosted.js" \\
  ${host} "$root/${paths.submission}" "$results"
exit 0
`;
}

function policyOf({ outline }: Pack, { showHidden, attemptsPerDay }: HostedSettings): Policy {
  const hidden = outline.checks.filter((check) => check.hidden);
  const hints = Object.fromEntries(hidden.map(({ id, hint }) => [id, hint]));
  return {
    showHidden,
    hints: showHidden === "hints" ? hints : undefined,
    attemptsPerDay,
    withholdsScore: hidden.length > 0 && !showHidden,
  };
}

function graderFiles(host: Host, pack: Pack, settings: HostedSettings = {}): Files {
  const extra_data = settings.attemptsPerDay && ledgerData("fault");
  return {
    "grader-failed.json": asJson({ ...graderFailure(host), extra_data }),
    ...inFolder("gradebox", runtimeFiles(shipped(pack))),
    [`gradebox/dist/${POLICY_FILE}`]: asJson(policyOf(pack, settings)),
  };
}

const GRADESCOPE_SETUP = `#!/bin/sh
set -eu
umask 022
${placesOn("gradescope")}
# A distribution's own Node may be too old, so this fetches the official build.
if ! node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)' 2>/dev/null; then
  # Only missing tools are installed, because Rocky Linux has a curl that conflicts with the usual one.
  missing=""
  for tool in curl tar gzip; do
    command -v "$tool" >/dev/null || missing="$missing $tool"
  done
  if [ -n "$missing" ]; then
    installer=dnf
    if command -v apt-get >/dev/null; then
      installer=apt-get
      apt-get update
    fi
    "$installer" install -y ca-certificates $missing
  fi
  cd "$(mktemp -d)"
  releases=https://nodejs.org/dist/latest-v24.x
  curl -fsSL "$releases/SHASUMS256.txt" | grep 'linux-x64.tar.gz$' >sums
  read -r _ archive <sums
  curl -fsSLO "$releases/$archive"
  sha256sum -c sums
  tar -xzf "$archive" -C /usr/local --strip-components=1
  hash -r
fi
cd "$root/source/gradebox"
npm install --omit=dev
`;

const SANDBOX_TRIAL = `# npm drops the sandbox silently if it cannot install it, so the build fails here and not at a deadline.
node dist/cli.js check --json --seed 1 >/dev/null || [ $? -eq 1 ]
`;

const PROJECT_SETUP = `# Students' code runs as another user, by way of setpriv.
if ! command -v setpriv >/dev/null; then
  dnf install -y util-linux || { apt-get update && apt-get install -y util-linux; }
fi
# This installs the project's packages. If the solution then fails, so does the build.
node dist/hosted-setup.js "$root"
`;

export function gradescopeFiles(pack: Pack, seed: number, settings: HostedSettings): Files {
  const { timeLimit = GRADESCOPE_MINUTES.usual } = settings;
  return {
    "setup.sh": GRADESCOPE_SETUP + (pack.project ? PROJECT_SETUP : SANDBOX_TRIAL),
    run_autograder: runScript("gradescope", seed, timeLimit * 60),
    ...graderFiles("gradescope", pack, settings),
  };
}

const DOCKERFILE = `# PrairieLearn has no setup step, so the image holds the grader's dependencies.
# Node finds them in /node_modules from any folder. PrairieLearn runs only linux/amd64 images.
FROM --platform=linux/amd64 node:24-slim
WORKDIR /
COPY tests/gradebox/package.json tests/gradebox/install-sandbox.js /
RUN npm install --omit=dev
`;

const PROJECT_DOCKERFILE = `# PrairieLearn has no setup step, so the image holds the grader's packages and the project's.
# Build it again when those change. PrairieLearn runs only linux/amd64 images.
# This first stage has a compiler, and tries the solution. Only packages are taken from it.
FROM --platform=linux/amd64 node:24 AS trial
COPY tests/gradebox /grade/tests/gradebox
WORKDIR /grade/tests/gradebox
ENV GRADEBOX_PACKAGES=${PATHS.prairielearn.packages}
RUN npm install --omit=dev && node dist/hosted-setup.js /grade

FROM --platform=linux/amd64 node:24-slim
COPY --from=trial ${PATHS.prairielearn.packages} ${PATHS.prairielearn.packages}
COPY --from=trial /grade/tests/gradebox/node_modules /node_modules
# Node finds these from any folder, and they are not for students to import.
RUN chmod 700 /node_modules
`;

/** The same for each export of an assignment, so that PrairieLearn sees one question. */
function questionUuid({ id, outline }: Pack): string {
  const hex = createHash("sha256").update(`gradebox ${id} ${outline.title}`).digest("hex");
  return hex.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, "$1-$2-4$3-8$4-$5");
}

/** PrairieLearn refuses a file that fits none of these. A project may have files of any other kind too. */
const UPLOAD_PATTERNS = "*.ts,*.mts,*.cts,*.js,*.mjs,*.cjs,*.json,*.zip";

/**
 * PrairieLearn lower-cases a file's name unless the name is listed. The names are optional ones,
 * because a missing file costs only its own parts, and a student may hand in .js or a zip.
 */
function questionPage({ outline, project }: Pack): string {
  const paths = outline.files.map((file) => fileNameOf(file, outline));
  const known = [...paths, ...Object.keys(project?.starter ?? {}).filter(isSourceFile)];
  const names = new Set(known.map((path) => posix.basename(path).replaceAll(",", "\\,")));
  const request = project
    ? "Hand in your project as one zip of at most 5 MB, without node_modules. You may also hand in single files."
    : `Hand in ${paths.join(", ")}, and any files of your own that they import. To keep their folders, put them in one zip.`;
  return markup`<pl-question-panel>
  <p>${request}</p>
  <pl-file-upload optional-file-names="${[...names].join(",")}" optional-file-patterns="${project ? "*" : UPLOAD_PATTERNS}"></pl-file-upload>
</pl-question-panel>
<pl-submission-panel>
  <pl-external-grader-results></pl-external-grader-results>
  <pl-file-preview></pl-file-preview>
</pl-submission-panel>
`.markup;
}

export function prairieLearnFiles(
  pack: Pack,
  seed: number,
  { image = DEFAULT_IMAGE }: HostedSettings,
): Files {
  const { title } = pack.outline;
  const timeout = PRAIRIELEARN_SECONDS[pack.project ? "project" : "usual"];
  return {
    "info.json": asJson({
      uuid: questionUuid(pack),
      title,
      topic: "Programming",
      type: "v3",
      singleVariant: true,
      gradingMethod: "External",
      externalGradingOptions: {
        enabled: true,
        image,
        entrypoint: "/grade/tests/run.sh",
        timeout,
      },
    }),
    "question.html": questionPage(pack),
    Dockerfile: pack.project ? PROJECT_DOCKERFILE : DOCKERFILE,
    ...inFolder("tests", {
      "run.sh": runScript("prairielearn", seed, timeout),
      ...graderFiles("prairielearn", pack),
    }),
  };
}
