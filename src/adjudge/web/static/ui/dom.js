/** Building elements. Text is only ever added as text, so no name can become markup. */
import { oneAtATime, watchPresses } from "./presses.js";

/** @typedef {Node | string | number | false | null | undefined | Children} Child */
/** @typedef {Child[]} Children */
/**
 * Attributes, but for `on…` (a listener), `style` (an object) and `value`, `checked` and `selected`
 * (properties). False, null and undefined are left out; give ARIA states as strings.
 * @typedef {Record<string, any>} Props
 */

const PROPERTIES = ["value", "checked", "selected"];
const PRESSES = ["onclick", "onsubmit"];
/** The keys of the folds that are open. */
const unfolded = new Set();

watchPresses();

/**
 * `h("button", { class: "primary", onclick: go }, "Play")`
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Props | null} [props]
 * @param {Children} children
 */
export function h(tag, props, ...children) {
  return dress(document.createElement(tag), props ?? {}, children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Props | null} [props]
 * @param {Children} children
 */
export function svg(tag, props, ...children) {
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), props ?? {}, children);
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Props} props
 * @param {Children} children
 */
function dress(element, props, children) {
  element.append(...nodes(children));
  for (const [name, value] of Object.entries(props)) {
    if (value === false || value == null) continue;
    if (PRESSES.includes(name)) element.addEventListener(name.slice(2), oneAtATime(value));
    else if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") for (const key in value) element.style.setProperty(key, value[key]);
    else if (PROPERTIES.includes(name)) Object.assign(element, { [name]: value });
    else element.setAttribute(name, value === true ? "" : value);
  }
  return element;
}

/**
 * @param {Child} child
 * @returns {(Node | string)[]}
 */
function nodes(child) {
  if (Array.isArray(child)) return child.flatMap(nodes);
  if (child === false || child == null) return [];
  return [typeof child === "number" ? String(child) : child];
}

/**
 * Replaces what an element holds. Focus returns to the new element with the same `data-key`.
 * @param {Element} element
 * @param {Children} children
 */
export function fill(element, ...children) {
  const key = element.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
  element.replaceChildren(...nodes(children));
  const again = key && element.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (again instanceof HTMLElement || again instanceof SVGElement) again.focus({ preventScroll: true });
}

/**
 * A short message that goes away by itself.
 * @param {string} text
 */
export function toast(text) {
  const note = h("p", { class: "toast" }, text);
  document.getElementById("toasts")?.replaceChildren(note);
  setTimeout(() => note.remove(), 3000 + 50 * text.length);
}

/**
 * Opens a modal dialog, which is removed once closed.
 * @param {string} title
 * @param {Children} children
 */
export function modal(title, ...children) {
  const close = h(
    "button",
    { class: "quiet icon", "aria-label": "Close", onclick: () => dialog.close() },
    "✕",
  );
  const dialog = h(
    "dialog",
    { "aria-label": title, onclose: () => dialog.remove() },
    h("div", { class: "dialog-head" }, h("h2", {}, title), close),
    children,
  );
  document.querySelector("main")?.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * A control under its label.
 * @param {Child} label
 * @param {Children} control
 */
export function field(label, ...control) {
  return h("label", { class: "field" }, h("span", {}, label), control);
}

/**
 * A tick box before its label.
 * @param {Child} label
 * @param {Props} props the box's
 */
export function tick(label, props) {
  return h("label", { class: "check" }, h("input", { type: "checkbox", ...props }), label);
}

/**
 * The values of the ticked boxes within an element.
 * @param {Element} element
 */
export function ticked(element) {
  return [...element.querySelectorAll("input")].filter(({ checked }) => checked).map(({ value }) => value);
}

/**
 * A heading that opens, and is still open when it is drawn again.
 * @param {string} key
 * @param {Child} heading
 * @param {Children} children
 */
export function fold(key, heading, ...children) {
  // A toggle event would come too late for a redraw that waited for this click.
  const onclick = () => (details.open ? unfolded.delete(key) : unfolded.add(key));
  const summary = h("summary", { "data-key": key, onclick }, heading);
  const details = h("details", { open: unfolded.has(key) }, summary, children);
  return details;
}

/**
 * A key as a heading: `target_number` is "Target number".
 * @param {string} key
 */
export function spoken(key) {
  return key.charAt(0).toUpperCase() + key.slice(1).replaceAll("_", " ");
}

/**
 * A list to pick from.
 * @param {[value: string, label: string][]} options
 * @param {Props} [props]
 */
export function select(options, props) {
  return h(
    "select",
    props,
    options.map(([value, label]) => h("option", { value }, label)),
  );
}

/**
 * Shows what went wrong, as in `promise.catch(complain)`.
 * @param {Error} error
 */
export function complain(error) {
  toast(error.message);
}
