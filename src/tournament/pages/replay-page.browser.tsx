import { mount } from "../../ui/mount.js";
import { Player } from "./player/player.js";
import type { ReplayPage } from "./replay-page.js";

mount<ReplayPage>(({ data }) => (
  <>
    <header>
      <h1>{data.title}</h1>
    </header>
    <Player game={{ ...data, key: "" }} />
  </>
));
