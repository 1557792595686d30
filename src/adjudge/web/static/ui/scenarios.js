/** The list of scenarios. Of many saved ones, each is checked and drawn only when it is wanted. */
import { api } from "../api/client.js";
import { complain } from "./dom.js";

/** @import { ScenarioCard } from "#answers" */

export const SCENARIOS = "/scenarios?lean=true";

/** Games of one's own are in no list, and share one shelf. */
export const OWN_GAMES = {
  name: "own",
  title: "Games of your own",
  source: "Each is one page of text, to change as you like",
  about_bots: {},
};

export const isOnShelf = (/** @type {ScenarioCard} */ { system }, /** @type {{name: string}} */ { name }) =>
  system.split(".")[0] === name;

export const isYours = (/** @type {ScenarioCard} */ { saved, design }) => saved || Boolean(design?.house);

/** Whether it can be played, as far as is known. */
export const seemsSound = (/** @type {ScenarioCard} */ { view, brief }) => Boolean(view || brief);

/**
 * With its `view`, or else its `problem`.
 * @param {ScenarioCard} scenario
 * @returns {Promise<ScenarioCard>}
 */
export async function inFull(scenario) {
  return scenario.brief ? api("GET", `/scenarios/${scenario.name}`) : scenario;
}

/**
 * Draws a scenario's card. A brief one is drawn again, in full, as it nears the screen.
 * @param {ScenarioCard} scenario
 * @param {(scenario: ScenarioCard) => HTMLElement} draw
 */
export function lazyCard(scenario, draw) {
  const card = draw(scenario);
  if (!scenario.brief) return card;
  const watch = new IntersectionObserver(
    async (sightings) => {
      if (!sightings.some(({ isIntersecting }) => isIntersecting)) return;
      watch.disconnect();
      const whole = await inFull(scenario).catch(complain);
      if (!whole) return;
      // One who tabs along the cards must not lose their place.
      const stops = () => [...card.querySelectorAll("a, button")];
      const focused = stops().findIndex((each) => each === document.activeElement);
      card.replaceChildren(...draw(whole).childNodes);
      /** @type {HTMLElement | undefined} */ (stops()[focused])?.focus({ preventScroll: true });
    },
    { rootMargin: "400px" },
  );
  watch.observe(card);
  return card;
}
