import type { JSX } from "preact";
import { printable } from "../../../../base/text/printable.js";
import { FirstFew } from "../../../../ui/fold.js";
import type { Attention } from "../../../types.js";
import type { ClassData } from "../types.js";
import { StudentLink } from "./student-link.js";

export function AttentionCard({ attention }: Pick<ClassData, "attention">): JSX.Element {
  return (
    <section class="card" id="attention">
      <h2>Needs your attention</h2>
      {attention.map((one) => (
        <Alert {...one} />
      ))}
    </section>
  );
}

function Alert({ title, items, cure }: Attention): JSX.Element {
  return (
    <div class="alert">
      <h3>{title}</h3>
      <FirstFew items={items.filter(({ text }) => text !== "")} shown={4} keptAs={title}>
        {({ id, text }) => (
          <p>
            {id !== undefined && (
              <>
                <StudentLink id={id} />:{" "}
              </>
            )}
            {printable(text)}
          </p>
        )}
      </FirstFew>
      <Names
        ids={items.flatMap(({ id, text }) => (text === "" ? (id ?? []) : []))}
        keptAs={`${title} names`}
      />
      {cure && <p class="muted">{cure}</p>}
    </div>
  );
}

export function Names({ ids, keptAs }: { ids: string[]; keptAs: string }): JSX.Element {
  return (
    <div class="names">
      <FirstFew items={ids} shown={12} keptAs={keptAs}>
        {(id) => (
          <span>
            <StudentLink id={id} />
          </span>
        )}
      </FirstFew>
    </div>
  );
}

export function ChangesCard({ changes }: Pick<ClassData, "changes">): JSX.Element {
  return (
    <section class="card" id="changes">
      <h2>Changed by the last regrade</h2>
      <FirstFew items={changes} shown={8} keptAs="changes">
        {({ id, label, text }) => (
          <p>
            <StudentLink id={id} words={label} />: {printable(text)}
          </p>
        )}
      </FirstFew>
    </section>
  );
}
