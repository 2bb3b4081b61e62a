import type { JSX } from "preact";
import { Modal } from "../controls.js";
import { KEYS } from "../keys.js";
import type { Page } from "../state/page.js";

export function HelpDialog({ page }: { page: Page }): JSX.Element {
  return (
    <Modal page={page} title="Keys" wide>
      <div class="keys">
        {Object.entries(KEYS).map(([group, bindings]) => (
          <section>
            <h3>{group}</h3>
            {bindings.map(({ keys, shown = keys, does }) => (
              <p>
                <span>{does}</span>
                {shown.map((key) => (
                  <kbd>{key}</kbd>
                ))}
              </p>
            ))}
          </section>
        ))}
      </div>
      <p class="muted">
        While you type, these keys only type. <kbd>Ctrl ↵</kbd> or <kbd>⌘ ↵</kbd> saves a comment,
        and <kbd>Esc</kbd> puts it aside as a draft. With the mouse, click a line, or drag along the
        numbers.
      </p>
    </Modal>
  );
}
