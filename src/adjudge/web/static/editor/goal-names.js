/** What a scenario's goals call its pieces. */
import { looseName, namesake } from "../ui/words.js";

/** As the server has it: names that are alike in this are twins. */
function slug(/** @type {string} */ name) {
  return (
    name
      .toLowerCase()
      .replace(/['’]/g, "")
      .match(/[\p{L}\p{N}]+/gu) ?? []
  ).join("-");
}

/** What a piece with no name of its own is called. */
export function plainName(/** @type {{type?: string}} */ { type = "piece" }) {
  const words = String(type).replaceAll("-", " ");
  return words.charAt(0).toUpperCase() + words.slice(1).toLowerCase();
}

/**
 * Each piece with its path and the name that goals know it by: twins are numbered in the order of the file.
 * A battle may call them otherwise, so as not to tell of those in hiding.
 * A goal that named a piece with a `double` could be taken to mean the piece of that name.
 * @returns {{piece: any, name: string, double?: string, side: number, path: (string|number)[]}[]}
 */
export function piecesOf(/** @type {any} */ data) {
  /** @type {{piece: any, side: number, path: (string|number)[]}[]} */
  const all = data.sides.flatMap((/** @type {any} */ { pieces }, /** @type {number} */ side) =>
    pieces.map((/** @type {any} */ piece, /** @type {number} */ index) => ({
      piece,
      side,
      path: ["sides", side, "pieces", index],
    })),
  );
  const typed = all.map(({ piece }) => String(piece.name ?? "").trim() || plainName(piece));
  const counted = numbered(typed);
  const [spelt, countedSpelt] = [typed, counted].map((names) => names.map((name) => name.toLowerCase()));
  const looseNames = counted.map(looseName);
  return all.map((each, index) => {
    // "Gull+" after "Gull-" is counted as a twin, but its spelling tells it apart.
    const unique = spelt.indexOf(spelt[index]) === spelt.lastIndexOf(spelt[index]);
    if (unique && !countedSpelt.includes(spelt[index])) return { ...each, name: typed[index] };
    const first = looseNames.indexOf(looseNames[index]);
    const twin = counted[index] === typed[index] ? -1 : spelt.indexOf(countedSpelt[index]);
    return { ...each, name: counted[index], double: counted[first < index ? first : twin] };
  });
}

/** "Scout", then "Scout 2". */
function numbered(/** @type {string[]} */ names) {
  const taken = new Set();
  return names.map((first) => {
    let [name, number] = [first, 1];
    const id = () => slug(name) || `piece-${number}`;
    while (taken.has(id())) name = `${first} ${++number}`;
    taken.add(id());
    return name;
  });
}

/** Goals name pieces, so they follow one that is renamed, and let go of one that is removed. */
export function withGoalsFollowing(/** @type {any} */ before, /** @type {any} */ after) {
  const [old, now] = [piecesOf(before), piecesOf(after)];
  // Nothing is changed in place, so a piece that was not touched is the very same object.
  const edited =
    old.length === now.length && now.find(({ piece }) => !old.some((each) => each.piece === piece));
  const names = new Map(
    old.map(({ piece, name }) => [name, (now.find((each) => each.piece === piece) || edited || {}).name]),
  );
  if ([...names].every(([was, is]) => was === is)) return after;
  const follow = (/** @type {string} */ name) => {
    const was = namesake(name, [...names.keys()]);
    return was === undefined ? name : names.get(was);
  };
  const followed = (/** @type {any} */ goal) => {
    if (goal.piece) return follow(goal.piece) ? [{ ...goal, piece: follow(goal.piece) }] : [];
    const defeat = goal.defeat?.map(follow).filter(Boolean);
    return defeat ? (defeat.length ? [{ ...goal, defeat }] : []) : [goal];
  };
  const sides = after.sides.map((/** @type {any} */ side) =>
    side.wins ? { ...side, wins: side.wins.flatMap(followed) } : side,
  );
  return { ...after, sides };
}
