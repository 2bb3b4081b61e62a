import { fireEvent, render, screen } from "@testing-library/react";
import { beforeEach, expect, it } from "vitest";
import { ShoppingList } from "./ShoppingList.jsx";

beforeEach(() => {
  render(<ShoppingList />);
});

function add(name) {
  fireEvent.change(screen.getByLabelText("Item"), { target: { value: name } });
  fireEvent.click(screen.getByText("Add"));
}

it("shows an item that is added", () => {
  add("Milk");
  expect(screen.getByLabelText("Milk").checked).toBe(false);
});

it("empties the field after adding", () => {
  add("Milk");
  expect(screen.getByLabelText("Item").value).toBe("");
});

it("adds no blank item", () => {
  add("  ");
  expect(screen.getByRole("status").textContent).toBe("0 left");
});

it("counts the items that are left", () => {
  add("Milk");
  add("Bread");
  expect(screen.getByRole("status").textContent).toBe("2 left");
});

it("does not count a bought item", () => {
  add("Milk");
  add("Bread");
  fireEvent.click(screen.getByLabelText("Milk"));
  expect(screen.getByRole("status").textContent).toBe("1 left");
});
