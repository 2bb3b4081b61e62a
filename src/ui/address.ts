import { useEffect, useMemo, useState } from "preact/hooks";

/** What follows the # in a page's address, as in `#student=u7&sort=-mark`. */
export type Address = Readonly<Record<string, string | undefined>>;

export function readAddress(): Address {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

/** The present address with these changes, for a link. An empty value removes its key. */
export function addressWith(changes: Address): string {
  const entries = Object.entries({ ...readAddress(), ...changes });
  return `#${new URLSearchParams(entries.filter((entry): entry is [string, string] => !!entry[1]))}`;
}

/** Changes the address. Back undoes it, unless `replace` is set, as it should be for typing. */
export function go(changes: Address, { replace = false } = {}): void {
  const next = addressWith(changes);
  if (next === (location.hash || "#")) return;
  if (replace) history.replaceState(history.state, "", next);
  else history.pushState(null, "", next);
  dispatchEvent(new Event("hashchange"));
}

/** The address, and a new rendering whenever it changes: by `go`, a link, Back or Forward. */
export function useAddress(): Address {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const update = (): void => setHash(location.hash);
    update();
    addEventListener("hashchange", update);
    return () => removeEventListener("hashchange", update);
  }, []);
  return useMemo(readAddress, [hash]);
}
