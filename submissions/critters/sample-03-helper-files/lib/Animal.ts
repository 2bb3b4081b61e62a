import type { Color, Critter } from "../critter";

export function* forever<Item>(items: Item[]): Generator<Item, never> {
  for (;;) yield* items;
}

export abstract class Animal implements Critter {
  protected constructor(
    private readonly character: string,
    private readonly color: Color,
    private readonly attacks: Iterator<number, never>,
    private readonly moves: Iterator<number, never>,
  ) {}

  fight(): number {
    return this.attacks.next().value;
  }

  getColor(): Color {
    return this.color;
  }

  getMove(): number {
    return this.moves.next().value;
  }

  toString(): string {
    return this.character;
  }
}
