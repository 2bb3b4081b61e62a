// One species of a game, in the sandbox. It puts the world's questions to the student's objects.
import type { AdapterTools } from "gradebox";
import { Color, Critter } from "../../../assignments/critters/critter.js";
import { isCodePoint, LONGEST_CLUSTER, readSpelling, spell } from "../world/characters.js";
import { ANSWERED, Head, Message, Slot, TO_STRING_THREW } from "../world/protocol.js";
import type { Birth, Complaint, Method } from "../world/protocol.js";
import { channelsOf, constantName, requireMethod } from "./support/answers.js";
import { viewMaker, type Around } from "./support/view.js";

const { fromCodePoint } = String;
const { isFrozen } = Object;
const METHODS: Method[] = ["getMove", "fight", "toString"];
// In the order of the protocol's Move and Attack.
const MOVES: unknown[] = [Critter.NORTH, Critter.EAST, Critter.SOUTH, Critter.WEST, Critter.CENTER];
const ATTACKS: unknown[] = [Critter.ROCK, Critter.PAPER, Critter.SCISSORS];
const NO_COLOR_YET = {};
const GRAY = 0x808080;
/** Throwing is slow, so a critter whose colour has thrown this often is not asked for it again. */
const MOST_THROWS = 3;

export type CritterClass = new (argument?: number | Color) => Critter;
export type HerdAdapter = (
  memory: Int32Array,
  width: number,
  height: number,
  births: Birth[],
) => (message: number) => typeof ANSWERED | Complaint;

/** A critter with its last looks, which seldom change and are slow to decode. */
interface Member {
  critter: Critter;
  character: string;
  color: unknown;
  colorThrows: number;
  /** What it sees when nobody is next to it. */
  alone: Around;
}

function create(Species: CritterClass, { steps, color }: Birth): Member {
  const argument =
    color === undefined ? steps : new Color(color >> 16, (color >> 8) & 255, color & 255);
  const critter = argument === undefined ? new Species() : new Species(argument);
  for (const method of METHODS) requireMethod(critter, method);
  const alone = [".", ".", ".", ".", ""] as const;
  return { critter, character: "", color: NO_COLOR_YET, colorThrows: 0, alone };
}

// A colour decides nothing, so one that is missing, illegal or throws is drawn as gray.

function colorOf(member: Member): unknown {
  try {
    return member.colorThrows < MOST_THROWS ? member.critter.getColor() : undefined;
  } catch {
    return void member.colorThrows++;
  }
}

function packed(color: unknown): number {
  try {
    const channels = channelsOf(color);
    return channels ? (channels[0]! << 16) | (channels[1]! << 8) | channels[2]! : GRAY;
  } catch {
    return GRAY;
  }
}

export function herd(Species: CritterClass, tools: AdapterTools): HerdAdapter {
  return (memory, width, height, births) => {
    const viewOf = viewMaker(width, height);
    const members: Member[] = [];
    let complaint: Complaint | undefined;
    let lastIndex = 0;

    /** Like the functions that pass its result on, it returns true for an illegal answer. */
    function refuse(method: Complaint[0], answer: unknown): boolean {
      const name = constantName(answer);
      complaint = [method, name ? tools.word(name) : answer];
      return true;
    }

    function writeCharacter(member: Member, text: unknown, at: number): boolean {
      if (typeof text !== "string" || text.length > LONGEST_CLUSTER)
        return refuse("toString", text);
      // The world decides whether a longer text is one character.
      memory[at + Slot.Character] = isCodePoint(text)
        ? text.codePointAt(0)!
        : spell(memory, at, text);
      member.alone = [".", ".", ".", ".", (member.character = text)];
      return false;
    }

    function writeLooks(member: Member, text: unknown, color: unknown, at: number): boolean {
      if (writeCharacter(member, text, at)) return true;
      member.color = isFrozen(color) ? color : NO_COLOR_YET;
      memory[at + Slot.Color] = packed(color);
      memory[at]! |= Head.More;
      return false;
    }

    function textOf(code: number): string {
      return code >= 0 ? fromCodePoint(code) : readSpelling(memory, code);
    }

    function readAround({ character }: Member, at: number): Around {
      const read = (side: Slot): string => textOf(memory[at + side]!);
      return [read(Slot.North), read(Slot.East), read(Slot.South), read(Slot.West), character];
    }

    /** Returns true to end the batch. */
    function takeTurn(_: Member, index: number): boolean {
      const at = index * Slot.Size;
      const head = memory[at]!;
      const member = members[head & Head.Byte]!;
      const { critter } = member;
      const around = head < Head.More ? member.alone : readAround(member, at);
      const answer = critter.getMove(viewOf(head, around));
      if ((memory[at] = MOVES.indexOf(answer)) < 0) return refuse("getMove", answer);
      let text: unknown;
      try {
        text = critter.toString();
      } catch (error) {
        memory[Slot.Head] = TO_STRING_THREW;
        throw error;
      }
      // Colours are read in every game, drawn or not, so that drawing cannot change one.
      const color = colorOf(member);
      const hasChanged = text !== member.character || color !== member.color;
      return (hasChanged && writeLooks(member, text, color, at)) || index === lastIndex;
    }

    function createAll(): void {
      for (const birth of births) members.push(create(Species, birth));
      members.some((member, index) =>
        writeLooks(member, member.critter.toString(), colorOf(member), index * Slot.Size),
      );
    }

    function askOne(message: Message): void {
      const member = members[memory[Slot.Head]!]!;
      const { critter } = member;
      if (message === Message.Character) return void writeCharacter(member, critter.toString(), 0);
      const answer = critter.fight(textOf(memory[Slot.Opponent]!));
      if ((memory[Slot.Head] = ATTACKS.indexOf(answer)) < 0) refuse("fight", answer);
    }

    return (message) => {
      lastIndex = message - 1;
      // A loop of our own would get hot, and be compiled at length in every game. A built-in is not.
      if (message > 0) members.some(takeTurn);
      else if (message === Message.Create) createAll();
      else askOne(message);
      return complaint ?? ANSWERED;
    };
  };
}
