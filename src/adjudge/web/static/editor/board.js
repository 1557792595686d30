/** The editor's map: pieces and handles are dragged, new things are placed by a tap, and keys do both. */

import { fill, h, svg } from "../ui/dom.js";
import { passengersOf } from "../ui/aboard.js";
import { joined } from "../map/joining.js";
import { same } from "../map/layout.js";
import { createMap } from "../map/map.js";
import { disc, pinned } from "../map/ink.js";
import { isPlace } from "./editing.js";
import { reveal } from "../forms/form.js";
import { pieceLabel } from "../ui/words.js";
import { isGroup } from "../forms/shapes.js";

/** @import { Point } from "#answers" */
/** @import { Editing, Path } from "./editing.js" */
/** @import { Shape } from "../forms/shapes.js" */

/** @type {Record<string, Point>} */
const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** A press that strays fewer pixels than this is a tap. */
const SLOP = 6;

/** @returns {Path[]} */
export function placesIn(
  /** @type {Shape} */ shape,
  /** @type {any} */ value,
  /** @type {Path} */ path = [],
) {
  if (shape.kind === "group" && isGroup(value)) {
    return Object.entries(shape.fields ?? {}).flatMap(([name, each]) =>
      placesIn(each, value[name], [...path, name]),
    );
  }
  if (!Array.isArray(value)) return [];
  if (shape.kind === "list")
    return value.flatMap((each, index) =>
      placesIn(/** @type {Shape} */ (shape.item), each, [...path, index]),
    );
  return isPlace(shape, path) && value.every(Number.isFinite) ? [path] : [];
}

export function createBoard(/** @type {Editing} */ editing) {
  const hint = h("div", { class: "tap-hint", "aria-label": "Next tap", role: "status" });
  const element = h("div", { class: "board", role: "group", "aria-label": "Layout" });
  const map = createMap(element, { tap });
  element.append(hint);
  /** @type {Path[]} */
  let handles = [];
  /** One who is aboard is edited and moved with their carrier. */
  function pathOf(/** @type {string | null | undefined} */ id) {
    const carrier = editing.view?.pieces.find((piece) => piece.id === id)?.aboard ?? id;
    return editing.pieces[editing.placed.findIndex((piece) => piece.id === carrier)]?.path;
  }

  function tap(/** @type {Point} */ at, /** @type {string | null} */ id) {
    const placing = editing.placing;
    editing.placing = null;
    if (placing) return editing.act(() => placing.put(joined(at, placing.among ?? [], map)));
    if (pathOf(id)) return editing.open(pathOf(id));
    editing.selected = null;
    editing.redraw();
  }

  // These listen on the way down, so that the map neither pans nor moves its own cursor.
  element.addEventListener("pointerdown", grab, true);
  map.frame.addEventListener("keydown", press, true);

  function grab(/** @type {PointerEvent} */ down) {
    const held = down.target instanceof Element && down.target.closest("[data-piece], [data-handle]");
    if (!held || editing.placing || down.button !== 0) return;
    const piece = pathOf(held.getAttribute("data-piece"));
    const path = piece ? [...piece, "at"] : handles[Number(held.getAttribute("data-handle") ?? NaN)];
    if (!path) return;
    down.stopPropagation();
    const slot = editing.slot(path);
    const [start, gesture] = [slot.get(), new AbortController()];
    const others = othersThan(path);
    let [dragged, moved] = [false, false];
    const move = (/** @type {PointerEvent} */ { clientX, clientY }) => {
      dragged ||= Math.hypot(clientX - down.clientX, clientY - down.clientY) > SLOP;
      const at = joined(map.placeAt(clientX, clientY), others, map);
      if (!dragged || same(at, slot.get() ?? start)) return;
      editing.draft.step(moved);
      moved = true;
      slot.set(at);
    };
    const drop = () => {
      gesture.abort();
      element.classList.remove("dragging");
      editing.draft.step();
      editing.open(path);
      map.canvas.focus({ preventScroll: true });
      // Brought into sight, but not given the cursor, which would raise a phone's keyboard.
      if (!piece) reveal(path)?.scrollIntoView({ block: "nearest" });
    };
    element.setPointerCapture(down.pointerId);
    element.classList.add("dragging");
    element.addEventListener("pointermove", move, gesture);
    element.addEventListener("lostpointercapture", drop, gesture);
  }

  /** For an end of a wall, the other walls. */
  function othersThan(/** @type {Path} */ end) {
    const list = end.length === 3 && editing.slot(end.slice(0, 1)).get();
    return Array.isArray(list) ? list.filter((_, index) => index !== end[1]) : [];
  }

  function press(/** @type {KeyboardEvent} */ event) {
    const nudge = NUDGES[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Escape") {
      if (!editing.placing) editing.selected = null;
      editing.place(null);
    } else if (!editing.selected || editing.placing) return;
    else if (nudge) {
      const at = editing.slot([...editing.selected, "at"]);
      const stride = event.shiftKey ? 1 : Math.ceil(10 / map.layout.unit);
      const [across, down] = nudge.map((way, axis) => (Number(at.get()?.[axis]) || 0) + way * stride);
      at.set(map.layout.within([across, down]));
      editing.redraw();
    } else if (event.key.toLowerCase() === "r") editing.turn(event.shiftKey ? -1 : 1);
    else if (event.key === "Delete" || event.key === "Backspace") editing.remove();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  /** Pieces are drawn where the draft has them, without waiting for the server, and named as its goals name them. */
  function draw() {
    const { view, placing, selected, pieces } = editing;
    const places = placesIn(editing.shape, editing.draft.data);
    const known = new Set(places.map(String));
    // A piece is its own handle. Its other places, such as where it is heading, show while it is selected.
    handles = places.filter(
      (path) => path[2] !== "pieces" || (path[4] !== "at" && String(path.slice(0, 4)) === String(selected)),
    );
    element.classList.toggle("placing", Boolean(placing));
    const cancel = h("button", { onclick: () => editing.place(null) }, "Cancel");
    fill(
      hint,
      placing && [
        h("span", {}, `Tap the map to ${placing.what ? `place the ${placing.what}` : "pick a spot"}.`),
        cancel,
      ],
    );
    if (!view) return;
    const inStep = editing.placed.length === pieces.length;
    const placed = editing.placed.map((drawn, index) => {
      if (!inStep) return drawn;
      const { piece, name, path } = pieces[index];
      return { ...drawn, name, at: known.has(`${path},at`) ? piece.at : drawn.at };
    });
    const carried = placed.flatMap((carrier) =>
      passengersOf(view, carrier).map((each) => ({ ...each, at: carrier.at })),
    );
    const notes = [...view.map.notes, ...arrivalsIn(editing.draft.data, known)];
    const scene = { ...view.map, notes, picture: editing.picture ?? view.map.picture };
    map.draw(
      { ...view, map: scene, acting: null, pieces: [...placed, ...carried] },
      { selected: placed[editing.number]?.id },
    );
    // Under the pieces, so that a piece in cover can still be picked up.
    fill(
      map.underlay,
      handles.map((path, index) => handle(map.pointOf(editing.slot(path).get()), index)),
      placing?.from && pinned(map.pointOf(placing.from), svg("g", { class: "handle" }, disc([0, 0], 6))),
    );
  }

  return { element, draw, press, focus: () => map.canvas.focus() };
}

/**
 * Pieces that come later are not in the view, so a note names each.
 * @param {any} data
 * @param {Set<string>} known the paths that hold a sound place
 */
function arrivalsIn({ sides }, known) {
  return sides.flatMap((/** @type {any} */ { arrivals = [] }, /** @type {number} */ side) =>
    arrivals.flatMap((/** @type {any} */ arrival, /** @type {number} */ index) => {
      if (!known.has(String(["sides", side, "arrivals", index, "piece", "at"]))) return [];
      const { piece, round = "?" } = arrival;
      return { at: piece.at, text: `${pieceLabel(piece)}, round ${round}`, secret: false };
    }),
  );
}

function handle(/** @type {Point} */ point, /** @type {number} */ index) {
  const arrows = svg("path", { d: "M0-6V6M-6 0H6M-2-4l2-2 2 2M-2 4l2 2 2-2M-4-2l-2 2 2 2M4-2l2 2-2 2" });
  return pinned(
    point,
    svg(
      "g",
      { class: "handle", "data-handle": index },
      disc([0, 0], 18, { class: "grip" }),
      disc([0, 0], 10),
      arrows,
    ),
  );
}
