import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { printable } from "../../../../base/text/printable.js";
import { addressWith, go, readAddress } from "../../../../ui/address.js";
import { useKeys } from "../../../../ui/keys.js";
import { readData } from "../../../../ui/mount.js";
import { StudentView } from "../../student/student-view.js";
import type { ClassData, StudentDetails, StudentRow } from "../types.js";

/** One student, in the place of the class. Previous and Next follow the table as it is shown. */
export function OpenedStudent(props: {
  data: ClassData;
  /** In `data.rows`. */
  index: number;
  shown: StudentRow[];
}): JSX.Element {
  const { data, index, shown } = props;
  const { history, ...student } = useMemo(() => {
    const { checks, result, ...rest } = readData<StudentDetails>(`student-${index}`);
    const whole = checks.map((one) => (typeof one === "number" ? data.passes[one]! : one));
    return { ...rest, result: { ...result, checks: whole } };
  }, [data, index]);

  const place = shown.indexOf(data.rows[index]!);
  const neighbour = (by: number): StudentRow | undefined =>
    place < 0 ? undefined : shown[place + by];
  // Back leads to the class, however many students were stepped through.
  const step = (by: number): void =>
    neighbour(by) && go({ student: neighbour(by)!.id, at: "" }, { replace: true });
  const close = (): void => go({ student: "", at: "" });
  useKeys({ Escape: close, ArrowLeft: () => step(-1), ArrowRight: () => step(1) });

  const closeButton = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => closeButton.current!.focus({ preventScroll: true }), []);
  useLayoutEffect(() => {
    scrollTo(0, 0);
    scrollToPlace(readAddress().at);
  }, [index]);

  function jump(event: MouseEvent): void {
    const at = (event.target as Element).closest<HTMLElement>("[data-jump]")?.dataset.jump;
    if (at === undefined || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go({ at }, { replace: true });
    scrollToPlace(at);
  }

  return (
    <div id="opened" onClick={jump}>
      <nav class="bar toolbar screen-only" aria-label="Student">
        <button ref={closeButton} onClick={close} title="Back to the class (Esc)">
          Close
        </button>
        <span class="muted place">{place >= 0 && `${place + 1} of ${shown.length}`}</span>
        <button disabled={!neighbour(-1)} onClick={() => step(-1)}>
          ← Previous
        </button>
        <button disabled={!neighbour(1)} onClick={() => step(1)}>
          Next →
        </button>
      </nav>
      <StudentView
        key={index}
        title={data.title}
        student={student}
        hrefOf={(at) => addressWith({ at })}
      >
        {history.length > 0 && (
          <section class="card history">
            <h2>For staff</h2>
            {history.map((line) => (
              <p>{printable(line)}</p>
            ))}
          </section>
        )}
      </StudentView>
    </div>
  );
}

function scrollToPlace(id = ""): void {
  const element = document.getElementById(id);
  // The address holds more than an id, so the browser has no :target of its own.
  document.querySelector(".target")?.classList.remove("target");
  element?.classList.add("target");
  element?.scrollIntoView({ block: element.matches(".line") ? "center" : "start" });
}
