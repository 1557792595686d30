/** Under the list of battles: where they are kept, whether the site works offline, and new releases. */
import { complain, fill, h } from "../ui/dom.js";
import { explainHomeScreen, explainServer } from "./moving.js";

const NO_COPY = "This browser could not save a copy, so it needs the internet.";

export class Footer {
  #element = h("footer", { class: "local stack muted" });
  #release = h("div", { class: "local release row", hidden: true });
  #started = false;
  #offline = "Saving a copy for use offline…";
  #persisted = false;
  /** @type {{prompt(): Promise<unknown>} | null} */
  #installer = null;

  constructor() {
    // A page of one release must not go on with another's scripts.
    let controlled = Boolean(navigator.serviceWorker?.controller);
    navigator.serviceWorker?.addEventListener("controllerchange", () => {
      if (controlled) location.reload();
      controlled = true;
    });
    addEventListener("beforeinstallprompt", (event) => {
      event.preventDefault();
      this.#installer = /** @type {any} */ (event);
      this.#draw();
    });
  }

  async start() {
    if (this.#started) return;
    this.#started = true;
    document.querySelector("main")?.before(this.#release);
    document.body.append(this.#element);
    this.#keepCopy().catch(() => this.#say(NO_COPY));
    this.#persisted = await navigator.storage.persisted();
    this.#draw();
  }

  /** Firefox puts this to the visitor, so it waits until there is something to keep. */
  async askToPersist() {
    this.#persisted = await navigator.storage.persist();
    this.#draw();
  }

  async #keepCopy() {
    const registration = await navigator.serviceWorker.register("offline.js");
    const check = () => {
      if (registration.active) this.#say("It works offline.");
      if (registration.active && registration.waiting) this.#offerRelease(registration.waiting);
    };
    const watch = () => {
      const worker = registration.installing;
      worker?.addEventListener("statechange", () => {
        if (worker.state !== "redundant" || registration.active) return check();
        this.#say(NO_COPY);
      });
    };
    registration.addEventListener("updatefound", watch);
    watch();
    check();
  }

  /** @param {ServiceWorker} waiting */
  #offerRelease(waiting) {
    this.#release.hidden = false;
    fill(
      this.#release,
      h(
        "p",
        {},
        "A new release is ready. Updating reloads each of Adjudge's tabs, and keeps all that is stored.",
      ),
      h("button", { class: "primary", onclick: () => waiting.postMessage("take over") }, "Update"),
    );
  }

  /** @param {string} offline */
  #say(offline) {
    this.#offline = offline;
    this.#draw();
  }

  #draw() {
    const install = () =>
      this.#installer
        ?.prompt()
        .catch(complain)
        .finally(() => ((this.#installer = null), this.#draw()));
    const risk = this.#persisted
      ? "The browser has agreed to keep them, until you clear its data."
      : "The browser may clear them when space is short, and Safari may after a week unused, so back them up.";
    fill(
      this.#element,
      h("p", {}, "Adjudge is running in this browser, with no server. ", this.#offline),
      h("p", {}, `Your battles, scenarios and tables are kept here alone. ${risk}`),
      h(
        "div",
        { class: "row" },
        this.#installer && h("button", { onclick: install }, "Install"),
        // Only Safari on an iPhone or iPad has this, and it is false until the site is installed.
        "standalone" in navigator &&
          !navigator.standalone &&
          h("button", { onclick: explainHomeScreen }, "Install"),
        h("button", { onclick: () => explainServer() }, "Play on several devices"),
        h("a", { class: "button quiet", href: "licences.txt", target: "_blank" }, "Licences"),
      ),
    );
  }
}
