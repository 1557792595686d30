/** House values that a scenario carries in its own file, as one that was downloaded does. */

import { h } from "../ui/dom.js";

/** @import { Editing } from "./editing.js" */

/** Without this, a change in the house tables would seem to do nothing. */
export function ownHouseNote(/** @type {Editing} */ editing) {
  const house = editing.slot(["house"]);
  const onclick = () => editing.act(() => house.set(undefined));
  return (
    house.get() !== undefined &&
    h(
      "div",
      { class: "stack" },
      h(
        "p",
        { class: "muted note" },
        "This scenario has house values of its own, which hold over your house tables.",
      ),
      h("div", {}, h("button", { "data-key": "own house", onclick }, "Use only my house tables")),
    )
  );
}
