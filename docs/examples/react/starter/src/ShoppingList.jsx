import "./list.css";

export function ShoppingList() {
  return <p>Your list goes here.</p>;
}
