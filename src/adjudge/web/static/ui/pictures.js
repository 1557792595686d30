/** The table's own pictures. Each is fetched once, with whatever link may see it, and then shown from memory. */
import { api, request } from "../api/client.js";
import { h, svg, toast } from "./dom.js";

/** @import { Uploaded } from "#answers" */

/** @typedef {(name: string) => {path: string, token?: string | null}} Source */

const MOST_BYTES = 20 * 2 ** 20;
const [PATIENCE, RETRY] = [120_000, 3000];
const WITHHELD = [401, 403, 404, 422];

/** @type {Source} */
const asTheMaster = (name) => ({ path: `/pictures/${name}` });
let source = asTheMaster;
/**
 * Each one's address, which is null for one that cannot be had.
 * @type {Map<string, {address?: string | null, loading: Promise<string | null>}>}
 */
const fetched = new Map();
/** How many times as long as it is broad each is, by its address. */
const slenderness = new Map();
/** They come one at a time, which leaves the browser's other connections for orders. */
let queue = Promise.resolve();

/**
 * A seat may fetch only the pictures that its view names. With no arguments, the game master fetches again.
 * @param {string} [root] a battle's path
 * @param {string | null} [token]
 * @param {() => number} [version] of the view that is being drawn
 */
export function seePicturesOf(root, token, version) {
  const query = () => (version ? `?version=${version()}` : "");
  source = root ? (name) => ({ path: `${root}/pictures/${name}${query()}`, token }) : asTheMaster;
  for (const [name, { address }] of fetched) if (address === null) fetched.delete(name);
}

/** @type {(from: ReturnType<Source>) => Promise<string | null>} */
async function load(from) {
  const fetchIt = async () =>
    (await request("GET", from.path, undefined, from.token, AbortSignal.timeout(PATIENCE))).blob();
  const coming = queue.then(fetchIt);
  queue = Promise.allSettled([coming]).then(() => {});
  try {
    return await measured(URL.createObjectURL(await coming));
  } catch (/** @type {any} */ error) {
    if (WITHHELD.includes(error.status)) return null;
    await new Promise((resolve) => setTimeout(resolve, RETRY));
    return load(from);
  }
}

/** @type {(src: string) => Promise<string | null>} */
function measured(src) {
  return new Promise((resolve) => {
    function onload() {
      slenderness.set(src, Math.max(probe.width / probe.height, probe.height / probe.width));
      resolve(src);
    }
    const probe = h("img", { src, onload, onerror: () => resolve(null) });
  });
}

/**
 * Calls back with a picture's address, or null: at once if that is known, so that a redraw does not flicker.
 * @param {string} name
 * @param {(address: string | null) => void} use
 */
export function withPicture(name, use) {
  const entry = fetched.get(name) ?? { loading: load(source(name)) };
  fetched.set(name, entry);
  if (entry.address === undefined) entry.loading.then((address) => use((entry.address = address)));
  else use(entry.address);
}

/**
 * An image for a drawing.
 * @param {string} name
 * @param {import("./dom.js").Props} props
 * @param {(element: SVGElement, slenderness: number) => void} [loaded]
 */
export function image(name, props, loaded) {
  const element = svg("image", props);
  withPicture(name, (address) => {
    if (!address) return;
    element.setAttribute("href", address);
    loaded?.(element, slenderness.get(address));
  });
  return element;
}

/** Settles when every picture that has been asked for is ready to be printed. */
export async function picturesReady() {
  const addresses = await Promise.all([...fetched.values()].map(({ loading }) => loading));
  await Promise.allSettled(addresses.map((src) => src && h("img", { src }).decode()));
}

/**
 * The server does not know what an uploaded file is called.
 * @type {(file: File, message: string) => string}
 */
export const aboutFile = ({ name }, message) =>
  message.replace(/^the \w+:(.*)/, (_, why) => `${name}${why}.`);

/**
 * A button that has the game master choose a file, and uploads it. A refusal stays beside it.
 * @param {string} words
 * @param {"map" | "token"} use
 * @param {(picture: Uploaded) => unknown} take
 */
export function pictureButton(words, use, take) {
  const accept = "image/png,image/jpeg,image/webp";
  const chooser = h("input", { type: "file", accept, hidden: true, "data-use": use, onchange: upload });
  const button = h("button", { type: "button", "data-key": `${use} picture`, onclick: choose }, words);
  const refusal = h("span", { class: "error", role: "alert" });

  function choose() {
    // While the file is being chosen, somebody's move may draw the button afresh.
    document.querySelector("body > [data-use]")?.remove();
    document.body.append(chooser);
    chooser.click();
  }

  async function upload() {
    const file = chooser.files?.[0];
    chooser.value = "";
    button.after(chooser);
    if (!file) return;
    [button.disabled, button.textContent, refusal.textContent] = [true, "Uploading…", ""];
    try {
      if (file.size > MOST_BYTES) throw new Error("the picture: is larger than the limit of 20 MB");
      const picture = await api("POST", `/pictures?use=${use}`, file);
      if (!fetched.get(picture.name)?.address) fetched.delete(picture.name);
      await take(picture);
    } catch (/** @type {any} */ { message }) {
      refusal.textContent = aboutFile(file, message);
      if (!refusal.isConnected) toast(String(refusal.textContent));
    }
    [button.disabled, button.textContent] = [false, words];
  }

  return h("span", { class: "picture-button" }, button, chooser, refusal);
}

/**
 * @param {string | undefined} token the piece's, if it has one
 * @param {(name: string | undefined) => unknown} set
 * @param {string} [usual] its roster row's
 */
export function tokenButtons(token, set, usual) {
  const shown = token ?? usual;
  return h(
    "div",
    { class: "row" },
    shown &&
      svg("svg", { class: "token-sample", "aria-hidden": "true" }, image(shown, { width: 44, height: 44 })),
    pictureButton(shown ? "Change its token" : "Upload a token", "token", ({ name }) => set(name)),
    token &&
      h(
        "button",
        { class: "quiet", "data-key": "plain", onclick: () => set(undefined) },
        usual ? "Its usual token" : "No token",
      ),
  );
}
