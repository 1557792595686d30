/** What this browser remembers of the guided first battle. */

const [GUIDED, SEEN] = ["adjudge.guided-battle", "adjudge.start-here-seen"];

/** Whether the first screen should lead with it. */
export const isNewcomer = () => !localStorage.getItem(SEEN);

export const skipStartHere = () => localStorage.setItem(SEEN, "yes");

/** @param {string} battle its id */
export function beginGuide(battle) {
  skipStartHere();
  localStorage.setItem(GUIDED, battle);
}

/** @param {string} battle its id */
export const isGuided = (battle) => localStorage.getItem(GUIDED) === battle;

export const endGuide = () => localStorage.removeItem(GUIDED);
