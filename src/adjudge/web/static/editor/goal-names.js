/**
 * A draft's pieces, and the goals that point at them, as `/sides/1/pieces/0` does.
 * The server turns those pointers into names and back, and says what each piece goes by.
 */

/**
 * Each piece that has a place of its own.
 * @returns {{piece: any, side: number, path: (string|number)[]}[]}
 */
export function piecesOf(/** @type {any} */ data) {
  return data.sides.flatMap((/** @type {any} */ { pieces }, /** @type {number} */ side) =>
    pieces.map((/** @type {any} */ piece, /** @type {number} */ index) => ({
      piece,
      side,
      path: ["sides", side, "pieces", index],
    })),
  );
}

export function pointerTo(/** @type {(string|number)[]} */ path) {
  return `/${path.join("/")}`;
}

/**
 * The pointer of each piece, and of each passenger.
 * @returns {Map<object, string>}
 */
function pointersIn(/** @type {any} */ data) {
  return new Map(
    piecesOf(data).flatMap(({ piece, path }) => [
      [piece, pointerTo(path)],
      ...(piece.aboard ?? []).map((/** @type {any} */ each, /** @type {number} */ at) => [
        each,
        pointerTo([...path, "aboard", at]),
      ]),
    ]),
  );
}

/** Goals follow a piece that moves in the list, and let go of one that is removed. */
export function withGoalsFollowing(/** @type {any} */ before, /** @type {any} */ after) {
  // Nothing is changed in place, so a piece that was not touched is the very same object.
  const [old, now] = [pointersIn(before), pointersIn(after)];
  const edited = new Set([...now].flatMap(([piece, pointer]) => (old.has(piece) ? [] : pointer)));
  const moves = new Map(
    [...old].map(([piece, pointer]) => [pointer, now.get(piece) ?? (edited.has(pointer) ? pointer : "")]),
  );
  if ([...moves].every(([was, is]) => was === is)) return after;
  const follow = (/** @type {string} */ pointer) => {
    // A passenger who comes with a roster row is not in the draft, and goes where the carrier goes.
    const [carrier, rest = ""] = moves.has(pointer) ? [pointer] : pointer.split(/(?=\/aboard)/);
    return moves.get(carrier) === "" ? "" : (moves.get(carrier) ?? carrier) + rest;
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
