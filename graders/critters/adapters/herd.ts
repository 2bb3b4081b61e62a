// One species of a game, in the sandbox. It puts the world's questions to the student's objects.
import type { AdapterTools } from "gradebox";
import { Color, Critter, type CritterInfo } from "../../../assignments/critters/critter.js";
import {
  Attack,
  isCharacter,
  Message,
  Move,
  Reply,
  Slot,
  type Birth,
  type Complaint,
  type Method,
} from "../world/protocol.js";
import { channelsOf, constantName, requireMethod } from "./support/answers.js";

const { NORTH, EAST, SOUTH, WEST, CENTER, ROCK, PAPER, SCISSORS } = Critter;
const { fromCodePoint } = String;
const { isFrozen } = Object;
const METHODS: Method[] = ["getMove", "fight", "getColor", "toString"];
const ASCII = Array.from({ length: 128 }, (_, code) => fromCodePoint(code));
const NOTHING_YET = Symbol();

export type CritterClass = new (argument?: number | Color) => Critter;
export type HerdAdapter = (
  memory: Int32Array,
  width: number,
  height: number,
  births: Birth[],
) => (message: number) => Reply | Complaint;

/** A copy of what one critter saw at one turn, so that keeping it shows nothing new. */
class View implements CritterInfo {
  constructor(
    private readonly x: number,
    private readonly y: number,
    private readonly width: number,
    private readonly height: number,
    private readonly north: number,
    private readonly east: number,
    private readonly south: number,
    private readonly west: number,
    private readonly center: number,
  ) {}

  getX(): number {
    return this.x;
  }

  getY(): number {
    return this.y;
  }

  getWidth(): number {
    return this.width;
  }

  getHeight(): number {
    return this.height;
  }

  getNeighbor(direction: number): string {
    let code: number;
    if (direction === NORTH) code = this.north;
    else if (direction === EAST) code = this.east;
    else if (direction === SOUTH) code = this.south;
    else if (direction === WEST) code = this.west;
    else if (direction === CENTER) code = this.center;
    else throw noSuchDirection(direction);
    return code < 128 ? ASCII[code]! : fromCodePoint(code);
  }
}

function noSuchDirection(direction: unknown): RangeError {
  return new RangeError(
    `getNeighbor takes NORTH, SOUTH, EAST, WEST or CENTER, but was given ${String(direction)}`,
  );
}

/** A critter with its last character and colour, which seldom change and are slow to decode. */
interface Member {
  critter: Critter;
  text: unknown;
  character: number;
  color: unknown;
  rgb: number;
}

function create(Species: CritterClass, { steps, color }: Birth): Member {
  const argument =
    color === undefined ? steps : new Color(color >> 16, (color >> 8) & 255, color & 255);
  const critter = argument === undefined ? new Species() : new Species(argument);
  for (const method of METHODS) requireMethod(critter, method);
  return { critter, text: NOTHING_YET, character: 0, color: NOTHING_YET, rgb: 0 };
}

export function herd(Species: CritterClass, tools: AdapterTools): HerdAdapter {
  let complaint: Complaint;

  function refuse(method: Method, answer: unknown): Reply {
    const name = constantName(answer);
    complaint = [method, name ? tools.word(name) : answer];
    return Reply.Illegal;
  }

  function noteCharacter(member: Member, text: unknown): Reply {
    const code = (typeof text === "string" ? text.codePointAt(0) : undefined) ?? -1;
    if (!isCharacter(code) || (text as string).length !== (code > 0xffff ? 2 : 1))
      return refuse("toString", text);
    member.text = text;
    member.character = code;
    return Reply.Answered;
  }

  function noteColor(member: Member, color: unknown): Reply {
    const channels = channelsOf(color);
    if (!channels) return refuse("getColor", color);
    member.color = isFrozen(color) ? color : NOTHING_YET;
    member.rgb = (channels[0]! << 16) | (channels[1]! << 8) | channels[2]!;
    return Reply.Answered;
  }

  return (memory, width, height, births) => {
    const members: Member[] = [];

    function move(count: number): Reply {
      for (let at = 0, end = count * Slot.Size; at < end; at += Slot.Size) {
        const member = members[memory[at]!]!;
        const { critter } = member;
        const answer = critter.getMove(
          new View(
            memory[at + Slot.X]!,
            memory[at + Slot.Y]!,
            width,
            height,
            memory[at + Slot.North]!,
            memory[at + Slot.East]!,
            memory[at + Slot.South]!,
            memory[at + Slot.West]!,
            member.character,
          ),
        );
        let choice: Move;
        if (answer === CENTER) choice = Move.Stay;
        else if (answer === NORTH) choice = Move.North;
        else if (answer === EAST) choice = Move.East;
        else if (answer === SOUTH) choice = Move.South;
        else if (answer === WEST) choice = Move.West;
        else return refuse("getMove", answer);
        memory[at + Slot.Choice] = choice;
        if (readLooks(member, at)) return Reply.Illegal;
      }
      return Reply.Answered;
    }

    /** Colours are read in every game, drawn or not, so that drawing cannot change one. */
    function readLooks(member: Member, at: number): Reply {
      const text = member.critter.toString();
      if (text !== member.text && noteCharacter(member, text)) return Reply.Illegal;
      const color = member.critter.getColor();
      if (color !== member.color && noteColor(member, color)) return Reply.Illegal;
      memory[at + Slot.Character] = member.character;
      memory[at + Slot.Color] = member.rgb;
      return Reply.Answered;
    }

    function createAll(): Reply {
      for (const birth of births) members.push(create(Species, birth));
      const isIllegal = members.some((member, index) => readLooks(member, index * Slot.Size));
      return isIllegal ? Reply.Illegal : Reply.Answered;
    }

    function fight({ critter }: Member): Reply {
      const answer = critter.fight(fromCodePoint(memory[Slot.Opponent]!));
      if (answer === ROCK) memory[Slot.Choice] = Attack.Rock;
      else if (answer === PAPER) memory[Slot.Choice] = Attack.Paper;
      else if (answer === SCISSORS) memory[Slot.Choice] = Attack.Scissors;
      else return refuse("fight", answer);
      return Reply.Answered;
    }

    return (message) => {
      if (message > 0) return move(message);
      if (message === Message.Create) return createAll();
      if (message === Message.Complaint) return complaint;
      const member = members[memory[Slot.Member]!]!;
      if (message === Message.Fight) return fight(member);
      const reply = noteCharacter(member, member.critter.toString());
      memory[Slot.Character] = member.character;
      return reply;
    };
  };
}
