import _ from "lodash";
import { fine } from "./rules/fines.js";

const LOAN_DAYS = 14;

interface Loan {
  title: string;
  due: number;
}

export class Library {
  readonly #loans = new Map<string, Loan>();

  /** Returns the day on which the book is due. */
  lend(title: string, today: number): number {
    if (this.#loans.has(title)) throw new Error(`${title} is on loan`);
    const due = today + LOAN_DAYS;
    this.#loans.set(title, { title, due });
    return due;
  }

  /** Returns the fine in cents. */
  takeBack(title: string, today: number): number {
    const loan = this.#loans.get(title);
    if (loan == undefined) throw new Error(`${title} is not on loan`);
    this.#loans.delete(title);
    return fine(loan.due, today);
  }

  /** The titles that are past their day, the longest overdue first. */
  overdue(today: number): string[] {
    const late = [...this.#loans.values()].filter(({ due }) => due < today);
    return _.sortBy(late, "due").map(({ title }: Loan) => title);
  }
}
