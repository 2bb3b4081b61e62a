import { styled, type View } from "gradebox";
import { block } from "./page.js";

const NAME = [
  "█▀▀▄ ▄▀▀▄ ▀▀█▀▀ ▀▀█▀▀ █    █▀▀▀ ▄▀▀▀ █  █ ▀█▀ █▀▀▄",
  "█▀▀▄ █▄▄█   █     █   █    █▀▀   ▀▀▄ █▀▀█  █  █▄▄▀",
  "█▄▄▀ █  █   █     █   █▄▄▄ █▄▄▄ ▄▄▄▀ █  █ ▄█▄ █",
];
const SHIP = ["             │ ▄", "     ══▄▄  ▄█████▄  ▄▄══", "▀██████████████████████████▀▀"];

export const TITLE: View = [
  styled(block(NAME), { color: [70, 130, 190], bold: true }),
  "",
  styled(block(SHIP), { color: [128, 128, 128] }),
  styled("~ ".repeat(24) + "~", { color: "cyan" }),
];
