/** One screen of help: the goals, the game in its own words, the map, and the marks. */
import { h, modal } from "../../ui/dom.js";
import { legend } from "../../ui/marks.js";
import { goalOf } from "../../ui/players.js";

const ON_THE_SCREEN =
  "The piece in the gold ring acts now. Tap a marked place to plot a move, or a target to see your odds. " +
  "Nothing happens until you tap again or press Confirm. A red triangle marks a risky move.";

/** @type {(heading: string, ...body: import("../../ui/dom.js").Children) => HTMLElement} */
const section = (heading, ...body) => h("section", {}, h("h3", {}, heading), body);

/** @param {import("../session.js").Session} session */
export async function showHowToPlay(session) {
  /** @type {import("#answers").HowToPlay} */
  const { game, about, sections } = await session.ask("GET", "/how-to-play");
  const { sides } = session.snapshot.view;
  const goals = sides.map(({ name, goals }) =>
    h("p", {}, h("b", {}, `${name}: `), goalOf(goals, sides.length)),
  );
  const manual = h("a", { href: "#/manual?page=table", target: "_blank" }, "Open the manual");
  const dialog = modal(
    `How to play ${game}`,
    h(
      "div",
      { class: "how-to-play" },
      section("This battle", about && h("p", {}, about), goals),
      sections.map(({ heading, text }) => section(heading, h("p", {}, text))),
      section("On the screen", h("p", {}, ON_THE_SCREEN, " ", manual, " for the rest.")),
      section("Whose each number is", legend()),
    ),
  );
  dialog.classList.add("roomy");
}
