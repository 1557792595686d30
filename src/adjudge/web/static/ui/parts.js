/** Small things that the workshop's screens share. */

import { save } from "../api/client.js";
import { field, h, modal, toast } from "./dom.js";
import "./headings.js";

/**
 * Ask the server as the user types: one request at a time, and only the answer to the last is used.
 * @template T
 * @param {() => Promise<T>} ask
 * @param {(answer: T) => void} answered
 * @param {(error: any) => void} failed
 * @param {number} pause Milliseconds of quiet to wait for.
 */
export function live(ask, answered, failed, pause = 90) {
  let [wanted, timer] = [0, 0];
  let queue = Promise.resolve();
  const now = () => {
    clearTimeout(timer);
    const turn = ++wanted;
    queue = queue.then(async () => {
      if (turn !== wanted) return;
      try {
        const answer = await ask();
        if (turn === wanted) answered(answer);
      } catch (error) {
        if (turn === wanted) failed(error);
      }
    });
    return queue;
  };
  const stop = () => {
    wanted++;
    clearTimeout(timer);
  };
  const soon = () => {
    stop();
    timer = setTimeout(now, pause);
  };
  return { now, soon, stop };
}

/**
 * A row of links, one of which is the present page.
 * @param {string} name
 * @param {{words: string, href: string, current: boolean}[]} links
 */
export function tabs(name, links, look = "switch") {
  const each = links.map(({ words, href, current }) =>
    h("a", { href, "aria-current": current && "page" }, words),
  );
  return h("nav", { class: look, "aria-label": name }, each);
}

/** The address of a screen. */
export function address(/** @type {string} */ screen, /** @type {Record<string, string>} */ params) {
  return `#/${screen}?${new URLSearchParams(params)}`;
}

/** The link is also shown to be copied by hand: a page served over plain HTTP on a home network has no clipboard. */
export function shareLink(/** @type {string} */ title, /** @type {string} */ words, to = location.href) {
  const link = new URL(to, location.href).href;
  const box = h("input", { readonly: true, value: link, onfocus: () => box.select() });
  const onclick = () =>
    navigator.clipboard.writeText(link).then(
      () => (copy.textContent = "Copied"),
      () => box.focus(),
    );
  const copy = h("button", { class: "primary", hidden: !navigator.clipboard, onclick }, "Copy");
  modal(title, h("div", { class: "stack" }, h("p", {}, words), field("Copy this link", box), copy));
  box.focus();
}

export function heading(
  /** @type {string} */ title,
  /** @type {string} */ purpose,
  /** @type {Node[]} */ ...beside
) {
  return h(
    "header",
    { class: "editing-head" },
    h("div", {}, h("h1", {}, title), h("p", { class: "muted" }, purpose)),
    beside,
  );
}

/** The lab's charts carry styles of their own, which the page's policy allows only inside an image. */
export function chart(/** @type {string} */ drawing, /** @type {string} */ alt) {
  return h("img", { class: "chart", src: `data:image/svg+xml,${encodeURIComponent(drawing)}`, alt });
}

export function saveButton(
  /** @type {string} */ words,
  /** @type {string} */ text,
  /** @type {string} */ filename,
) {
  return h("button", { type: "button", onclick: () => save(new Blob([text]), filename) }, words);
}

/** A button that asks for a file, and hands it on as the server takes it: only the server can tell how it is encoded. */
export function uploadButton(
  /** @type {string} */ words,
  /** @type {(file: {name: string, base64: string}) => void} */ take,
  others = "",
) {
  const chooser = h("input", { type: "file", accept: `.yaml,.yml,.json${others}`, hidden: true });
  chooser.addEventListener("change", () => {
    const [file, reader] = [chooser.files?.[0], new FileReader()];
    if (!file) return;
    reader.onload = () => take({ name: file.name, base64: String(reader.result).split(";base64,")[1] ?? "" });
    reader.onerror = () => toast(`${file.name} cannot be read.`);
    reader.readAsDataURL(file);
    chooser.value = "";
  });
  return h("span", {}, h("button", { type: "button", onclick: () => chooser.click() }, words), chooser);
}

/**
 * A table of figures whose first column names the rows. It scrolls sideways where it must.
 * @param {string} name
 * @param {string[]} headings
 * @param {import("./dom.js").Child[][]} rows
 */
export function figures(name, headings, rows) {
  const head = h(
    "tr",
    {},
    headings.map((words) => h("th", { scope: "col" }, words)),
  );
  const body = rows.map(([first, ...rest]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, first),
      rest.map((cell) => h("td", {}, cell)),
    ),
  );
  const table = h("table", {}, h("thead", {}, head), h("tbody", {}, body));
  return h("div", { class: "figures", tabindex: 0, role: "group", "aria-label": name }, table);
}
