/** The pages that belong to one battle, and the way from one battle to the next. */

const ownQuery = () => new URLSearchParams(location.hash.replace(/^[^?]*/, ""));

/**
 * Another page about the battle that is shown, for the same seat.
 * @param {"story" | "next"} screen
 */
export const addressOf = (screen) => `#/${screen}?${ownQuery()}`;

/**
 * A seat has moved to another battle, and its link still holds there.
 * @param {string} battle
 */
export function followSeat(battle) {
  const query = ownQuery();
  query.set("id", battle);
  location.replace(`#/battle?${query}`);
}
