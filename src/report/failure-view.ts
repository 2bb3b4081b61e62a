import { DIFF_LEGEND, testPlace } from "../sandbox/failure-text.js";
import type { Failure, Finding } from "../sandbox/failure.js";
import { markup, type Html } from "../text/html.js";
import { printable } from "../text/printable.js";

export function failureView(failure: Failure): Html {
  const { reason, calls, expected, actual, drawing, location, hint, printed, repeat } = failure;
  const row = (name: string, text: string | undefined, tone = ""): Html | undefined =>
    text
      ? markup`<dt>${name}</dt><dd><pre class="${tone}">\n${printable(text)}</pre></dd>`
      : undefined;
  const where =
    location &&
    markup`<dt>Where</dt><dd>
<a class="jump" href="#${lineAnchor(location.file, location.line)}">${printable(location.file)}, line ${location.line}</a>
<pre>${printable(location.source.trim())}</pre></dd>`;
  return markup`<p class="account">${printable(reason)}</p>
<dl class="failure">${[
    row("Test", failure.test && `In ${testPlace(failure.test)}\n${failure.test.source}`),
    row("Calls", calls?.join("\n")),
    row("Expected", expected, "good"),
    row("Actual", actual, "bad"),
    failure.diff ? diffView(failure.diff) : undefined,
    ...(failure.findings ?? []).map(findingView),
    row("Shown", drawing, "drawing"),
    where,
    hint ? markup`<dt>Hint</dt><dd class="account">${prose(hint)}</dd>` : undefined,
    row("Printed", printed),
    row("Repeat", repeat),
  ]}</dl>`;
}

function diffView(diff: string): Html {
  const lines = printable(diff)
    .split("\n")
    .map(
      (line) =>
        markup`<span class="${{ "-": "good", "+": "bad" }[line[0]!] ?? ""}">${line}\n</span>`,
    );
  return markup`<dt>Difference</dt><dd><pre class="diff">${lines}</pre><small class="muted">${DIFF_LEGEND}</small></dd>`;
}

function findingView({ file, line, rule, message, source, severity }: Finding): Html {
  return markup`<dt>${severity === "error" ? "Error" : "Warning"}</dt><dd>
<a class="jump" href="#${lineAnchor(file, line)}">${printable(file)}, line ${line}</a>
<span class="account">${printable(message)}</span> <span class="muted">${printable(rule)}</span>
<pre>${printable(source)}</pre></dd>`;
}

/** A grader's own sentence, in which `backticks` mark code. */
export function prose(text: string): Html {
  const pieces = printable(text).split(/`([^`]+)`/);
  return markup`${pieces.map((piece, index) => (index % 2 ? markup`<code>${piece}</code>` : piece))}`;
}

export function lineAnchor(file: string, line: number): string {
  return `${file.replace(/[^\w.]/g, (other) => `-${other.charCodeAt(0)}-`)}-L${line}`;
}
