/** The editor's panel for a picture of the map: choosing it, saying what it covers, and nudging it. */

import { field, h, tick } from "../ui/dom.js";
import { pictureButton, withPicture } from "../ui/pictures.js";
import { FADED, measures, pictureBox } from "../map/backdrop.js";
import { Layout } from "../map/layout.js";
import { placesIn } from "./board.js";
import { numberControl } from "../forms/controls.js";
import { MAP_PICTURE } from "./editing.js";
import { within } from "../forms/slots.js";

/** @import { MapPicture, Point } from "#answers" */
/** @import { Editing } from "./editing.js" */
/** @import { Slot } from "../forms/slots.js" */

/** @type {[string, string, Point][]} */
const NUDGES = [
  ["←", "left", [-1, 0]],
  ["↑", "up", [0, -1]],
  ["↓", "down", [0, 1]],
  ["→", "right", [1, 0]],
];
const LENGTH = /** @type {const} */ ({ kind: "number", least: 1 });

/** @type {(number: number) => number} */
const rounded = (number) => Number(number.toFixed(3));

export function picturePanel(/** @type {Editing} */ editing) {
  const [slot, scene] = [editing.slot([MAP_PICTURE]), editing.view?.map];
  if (!scene) return h("p", { class: "muted note" }, "A picture can be added once the map can be drawn.");
  const layout = new Layout(scene);
  const choose = (/** @type {string} */ words) =>
    pictureButton(words, "map", (uploaded) =>
      editing.act(() => slot.set(laid(uploaded, slot.get(), layout))),
    );
  if (!slot.get()) {
    const words =
      "Play on a map of your own: a PNG, JPEG or WebP file of up to 20 MB. The players see all of it.";
    return [h("p", { class: "muted note" }, words), choose("Upload a map picture")];
  }
  const absent = h("p", { class: "error", hidden: true }, "This table lacks the picture. Upload it again.");
  withPicture(slot.get().name, (address) => (absent.hidden = Boolean(address)));
  const grid = within(slot, "grid");
  const onchange = () => editing.act(() => grid.set(grid.get() === false ? undefined : false));
  const remove = () => editing.act(() => slot.set(undefined));
  return h(
    "div",
    { class: "stack picture-alignment", "data-path": MAP_PICTURE },
    absent,
    h("h2", {}, "What the picture covers"),
    layout.grid === "none" ? byWidth(slot, scene.unit) : byCells(slot),
    h("div", { class: "row" }, fitButton(editing), turnButton(editing, slot, layout)),
    h("h2", {}, "Nudge it"),
    nudges(editing, slot, layout),
    fader(within(slot, "faded")),
    tick("Draw the grid over it", { "data-key": "grid", checked: grid.get() !== false, onchange }),
    h(
      "div",
      { class: "row" },
      choose("Change the picture"),
      h("button", { class: "danger", onclick: remove }, "Remove it"),
    ),
  );
}

/**
 * A new picture is as wide as the map. One that replaces another of its shape, such as a redrawn one, lies as that did.
 * @param {import("#answers").Uploaded} uploaded
 * @param {MapPicture | undefined} old
 * @param {Layout} layout
 */
function laid({ name, width, height }, old, layout) {
  const { column, row, wider, taller } = measures(layout);
  if (old) {
    const box = pictureBox(old, layout);
    const shape = (old.turned ?? 0) % 180 ? height / width : width / height;
    if (Math.abs(box.width / box.height / shape - 1) < 0.05) return { ...old, name };
  }
  const across = layout.size[0];
  const down = Math.max((((across * column + wider) * height) / width - taller) / row, 1);
  return { name, across, down: layout.grid === "none" ? rounded(down) : Number(down.toFixed(1)) };
}

/** @type {(slot: Slot, words: string) => HTMLElement} */
function length(slot, words) {
  const control = numberControl(LENGTH, slot);
  const label = h("label", { for: control.querySelector("input")?.id }, words);
  return h("div", { class: "field", "data-path": slot.path.join(".") }, label, control);
}

function byCells(/** @type {Slot} */ slot) {
  const [columns, rows] = [within(slot, "across"), within(slot, "down")];
  return h("div", { class: "abreast" }, length(columns, "Its columns"), length(rows, "Its rows"));
}

/** Its height follows, so that it keeps its shape. */
function byWidth(/** @type {Slot} */ slot, /** @type {string} */ unit) {
  const shape = slot.get().down / slot.get().across;
  /** @type {Slot} */
  const width = {
    ...within(slot, "across"),
    set: (across) => across > 0 && slot.set({ ...slot.get(), across, down: rounded(across * shape) }),
  };
  return length(width, `Its width (${unit})`);
}

/** Whatever the new size leaves off the map is brought to its edge. */
function fitButton(/** @type {Editing} */ editing) {
  function fit() {
    const { picture } = editing;
    if (!picture) return;
    const { across, down, left = 0, top = 0 } = picture;
    const size = [across + left, down + top].map((reach) => Math.max(1, Math.round(reach)));
    editing.slot(["size"]).set(size);
    for (const path of placesIn(editing.shape, editing.draft.data)) {
      const place = editing.slot(path);
      place.set(size.map((length, axis) => Math.min(place.get()[axis], length - 1)));
    }
  }
  return h("button", { "data-key": "fit", onclick: () => editing.act(fit) }, "Make the map this size");
}

/** Our hexes have flat tops, so a picture of pointed ones needs a quarter turn. */
function turnButton(/** @type {Editing} */ editing, /** @type {Slot} */ slot, /** @type {Layout} */ layout) {
  function turn() {
    const { across, down, turned = 0, ...rest } = slot.get();
    const angle = (turned + 90) % 360;
    slot.set({ ...rest, across: down, down: across, ...(angle && { turned: angle }) });
  }
  const title = layout.grid === "hexes" && "For a picture whose hexes have pointed tops";
  return h("button", { "data-key": "turn", title, onclick: () => editing.act(turn) }, "Turn ↻");
}

function fader(/** @type {Slot} */ slot) {
  const oninput = () => slot.set(slider.valueAsNumber === FADED ? undefined : slider.valueAsNumber);
  const slider = h("input", {
    type: "range",
    min: 0,
    max: 90,
    step: 10,
    value: slot.get() ?? FADED,
    oninput,
  });
  return field("Fade it, so that the pieces stand out", slider);
}

function nudges(/** @type {Editing} */ editing, /** @type {Slot} */ slot, /** @type {Layout} */ layout) {
  const isOpen = layout.grid === "none";
  const cell = layout.grid === "hexes" ? "hex" : "square";
  /** @type {[number, string][]} */
  const strides = isOpen
    ? [1, 10].map((stride) => [stride, String(stride)])
    : [
        [0.05, `1/20 of a ${cell}`],
        [0.5, `Half a ${cell}`],
      ];
  const stride = () => editing.memory.get("stride") ?? strides[0][0];
  const choices = h(
    "select",
    {
      "data-key": "stride",
      value: String(stride()),
      onchange: () => editing.memory.set("stride", Number(choices.value)),
    },
    strides.map(([value, words]) => h("option", { value: String(value) }, words)),
  );
  const buttons = NUDGES.map(([arrow, way, [right, down]]) => {
    function onclick() {
      const { left = 0, top = 0 } = slot.get();
      slot.set({
        ...slot.get(),
        left: rounded(left + right * stride()),
        top: rounded(top + down * stride()),
      });
    }
    return h("button", { "aria-label": `Nudge ${way}`, "data-repeats": true, onclick }, arrow);
  });
  return h(
    "div",
    { class: "nudges" },
    buttons,
    field(isOpen ? `By (${editing.view?.map.unit})` : "By", choices),
  );
}
