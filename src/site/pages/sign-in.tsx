import { SIGN_IN } from "../protocol.js";
import { page, type Viewer } from "./frame.js";

/** The page's script fills the form in from a link's #, and sends it. */
export function signInPage(viewer: Viewer, problem?: string): Response {
  return page(
    viewer,
    "Sign in",
    <form id="sign-in" class="card" method="post" action={SIGN_IN}>
      <h1>Sign in</h1>
      {problem && <p class="notice warn">{problem}</p>}
      <p>
        <label for="link">
          Your personal link signs you in, with no password. Open it, or paste it here.
        </label>
      </p>
      <div class="toolbar">
        <input id="link" name="link" autocomplete="off" required />
        <button class="primary">Sign in</button>
      </div>
    </form>,
  );
}

export function refusalPage(viewer: Viewer, status: number, message: string): Response {
  if (status === 401) return signInPage(viewer, message);
  return page(
    viewer,
    "That did not work",
    <section class="card">
      <h1>That did not work</h1>
      <p class="notice bad">{message}</p>
      <a href="/">Go to your assignments</a>
    </section>,
  );
}
