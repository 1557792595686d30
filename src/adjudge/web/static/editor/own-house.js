/** House values that a scenario carries in its own file, as one that was downloaded does. */

import { h } from "../ui/dom.js";
import { isGroup, meant } from "../forms/shapes.js";
import { merged } from "../forms/slots.js";

/** @import { Editing } from "./editing.js" */
/** @import { Tables } from "../forms/shapes.js" */

/** A group with some of its keys respelt as they are given here. */
export function withKeys(/** @type {Record<string, any>} */ group, /** @type {string[]} */ ...keys) {
  return Object.fromEntries(Object.entries(group).map(([key, value]) => [meant(key, keys) ?? key, value]));
}

/**
 * A game's tables with a scenario's `house` laid over them, so that its own ships and weapons are offered.
 * @returns {Tables}
 */
export function withOwnHouse(/** @type {{name: string, tables: Tables}} */ game, /** @type {any} */ house) {
  const layers = [house]
    .flat()
    .filter(isGroup)
    .flatMap((layer) => [withKeys(layer, game.name)[game.name] ?? {}, layer]);
  const laid = Object.entries(game.tables).map(([name, table]) => {
    let { values } = table;
    for (const layer of layers) {
      const rows = withKeys(layer, name)[name];
      if (isGroup(rows)) values = merged(values, withKeys(rows, ...Object.keys(values)));
    }
    return [name, { values }];
  });
  return Object.fromEntries(laid);
}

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
