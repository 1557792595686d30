/** Shows the screen that the address names. */
import { followSeat } from "./ui/battle-links.js";
import { h } from "./ui/dom.js";
import { signIn } from "./api/client.js";

/** @typedef {{show(main: HTMLElement, params: URLSearchParams): Promise<(() => void) | void>}} Screen */

/**
 * `help` is the place in the manual that explains the screen.
 * @type {Record<string, {title: string, help?: string, load(): Promise<Screen>}>}
 */
const SCREENS = {
  "/": { title: "Battles", load: () => import("./home/screen.js") },
  "/battle": { title: "Battle", help: "page=table", load: () => import("./battle/screen.js") },
  "/rule": {
    title: "Quick ruling",
    help: "page=workshop&at=quick-ruling",
    load: () => import("./rule/screen.js"),
  },
  "/dice": { title: "Dice", help: "page=dice", load: () => import("./dice/screen.js") },
  "/editor": {
    title: "Scenario editor",
    help: "page=workshop&at=scenario-editor",
    load: () => import("./editor/screen.js"),
  },
  "/design": {
    title: "Game designer",
    help: "page=workshop&at=game-designer",
    load: () => import("./design/screen.js"),
  },
  "/house": {
    title: "House tables",
    help: "page=workshop&at=house-tables",
    load: () => import("./house/screen.js"),
  },
  "/print": { title: "Print kit", help: "page=printing", load: () => import("./print/screen.js") },
  "/next": { title: "Next battle", help: "page=campaign", load: () => import("./next/screen.js") },
  "/story": {
    title: "The story",
    help: "page=campaign&at=the-story",
    load: () => import("./story/screen.js"),
  },
  "/fair": {
    title: "Is this fair?",
    help: "page=workshop&at=is-this-fair",
    load: () => import("./fair/screen.js"),
  },
  "/manual": { title: "Manual", load: () => import("./manual/screen.js") },
};

/** @type {(() => void) | void} */
let leave;

async function route() {
  const address = new URL(location.hash.slice(1) || "/", location.origin);
  const path = address.pathname;
  leave?.();
  leave = undefined;
  // A new element each time, so that a screen which is slow to load cannot draw over the next.
  const main = h("main", { tabindex: -1 });
  document.querySelector("main")?.replaceWith(main);
  document.body.dataset.screen = path.slice(1) || "home";
  const help = SCREENS[path]?.help;
  document.getElementById("help")?.setAttribute("href", help ? `#/manual?${help}` : "#/manual");
  for (const link of document.querySelectorAll(".masthead nav a")) {
    link.ariaCurrent = link.getAttribute("href") === `#${path}` ? "page" : null;
  }
  try {
    const screen = SCREENS[path];
    if (!screen) throw new Error("There is no such page.");
    document.title = `${screen.title} · Adjudge`;
    const token = address.searchParams.get("token");
    // The game master's token must not stay on a screen that players can see.
    if (path === "/" && token) {
      history.replaceState(null, "", "#/");
      signIn(token);
    }
    const done = await (await screen.load()).show(main, address.searchParams);
    if (main.isConnected) leave = done;
    else done?.();
  } catch (/** @type {any} */ error) {
    if (error.body?.battle) return followSeat(error.body.battle);
    main.replaceChildren(
      h(
        "section",
        { class: "card notice" },
        h("h1", {}, "This page cannot be shown"),
        h("p", {}, error.message),
        h("button", { onclick: route }, "Try again"),
      ),
    );
  }
}

addEventListener("hashchange", async () => {
  await route();
  if (document.activeElement === document.body)
    document.querySelector("main")?.focus({ preventScroll: true });
});
route();
if (sessionStorage.getItem("adjudge.unsaved"))
  import("./house/changes.js").then((house) => house.resumeSaving());
