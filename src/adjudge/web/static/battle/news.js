/** What has lately happened, for a screen on which the log is out of sight or too far away to read. */

/** @import { LogLine, View } from "#answers" */

/** How many lines there is room for, of each kind. */
const MOST = 2;

/**
 * The latest attack of this side and the latest of any other, the latest falls, and the last lines.
 * @param {LogLine[]} log
 * @param {View} view
 */
export function newsOf(log, view) {
  const lately = log.filter(
    ({ number, round, undone }) => !undone && number <= view.version && round >= view.round - 1,
  );
  const rolls = lately.filter(({ ruling, target }) => target && ruling?.result);
  const own = new Set(view.pieces.filter(({ side }) => side === view.seat).map(({ id }) => id));
  const attacks = [true, false].flatMap((isOwn) =>
    latestAttack(
      rolls.filter(({ piece }) => own.has(piece ?? "") === isOwn),
      lately,
    ),
  );
  const last = lately.slice(-(MOST + 1)).filter(({ number }) => number === lately.at(-1)?.number);
  const told = new Set([...attacks, ...falls(lately, view), ...(attacks.length > 0 ? last.slice(-1) : last)]);
  return lately.filter((line) => told.has(line));
}

/**
 * The last of some rolls, with what came of it. Of a volley, it is the last that did anything.
 * @param {LogLine[]} rolls
 * @param {LogLine[]} lately
 */
function latestAttack(rolls, lately) {
  const volley = rolls
    .filter(({ number }) => number === rolls.at(-1)?.number)
    .map((roll) => {
      const next = lately[lately.indexOf(roll) + 1];
      return next?.piece === roll.target ? [roll, next] : [roll];
    });
  return volley.filter((lines) => lines.length > 1).at(-1) ?? volley.at(-1) ?? [];
}

/**
 * The last line about each piece that has gone out of the fight. One that a goal names is never crowded out.
 * @param {LogLine[]} lately
 * @param {View} view
 */
function falls(lately, { pieces, key_pieces }) {
  const lastAbout = new Map(lately.map((line) => [line.piece, line]));
  const out = new Set(pieces.filter((piece) => piece.out).map(({ id }) => id));
  const lines = lately.filter((line) => out.has(line.piece ?? "") && lastAbout.get(line.piece) === line);
  const isKey = (/** @type {LogLine} */ { piece }) => key_pieces.includes(piece ?? "");
  return [...lines.filter((line) => !isKey(line)), ...lines.filter(isKey)].slice(-MOST);
}
