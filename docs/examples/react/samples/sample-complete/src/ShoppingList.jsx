// A sample submission, which is right. It has a second component of its own.
import { useState } from "react";
import { NewItem } from "./NewItem.jsx";
import "./list.css";

export function ShoppingList() {
  const [names, setNames] = useState([]);
  const [bought, setBought] = useState(0);
  const count = (event) => setBought(bought + (event.target.checked ? 1 : -1));

  return (
    <div>
      <NewItem onAdd={(name) => setNames([...names, name])} />
      {names.map((name, index) => (
        <label key={index} className="item">
          <input type="checkbox" onChange={count} />
          {name}
        </label>
      ))}
      <p role="status">{names.length - bought} left</p>
    </div>
  );
}
