/** Pieces aboard pieces, as a view has them: each has its carrier's id as `aboard`. */

/** @import { Piece, View } from "#answers" */

/** @type {(view: Pick<View, "pieces">, carrier: {id: string} | undefined) => Piece[]} */
export const passengersOf = ({ pieces }, carrier) =>
  pieces.filter(({ aboard }) => aboard && aboard === carrier?.id);

/**
 * Such as "aboard Ark, at the helm". It is empty for a piece with a place of its own.
 * @type {(piece: Piece, pieces: Piece[]) => string}
 */
export function berthOf({ aboard, station }, pieces) {
  const carrier = aboard && pieces.find(({ id }) => id === aboard);
  return carrier ? `aboard ${carrier.name}${station ? `, at the ${station.toLowerCase()}` : ""}` : "";
}
