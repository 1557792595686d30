/** What has lately happened, for a screen on which the log is out of sight or too far away to read. */

/** @import { LogLine, View } from "#answers" */

/**
 * The latest attack of this side and the latest of any other, each with what came of it, and the last line.
 * @param {LogLine[]} log
 * @param {View} view
 */
export function newsOf(log, view) {
  const lately = log.filter(
    ({ number, round, undone }) => !undone && number <= view.version && round >= view.round - 1,
  );
  const rolls = lately.filter(({ ruling, target }) => target && ruling?.result);
  const own = view.pieces.filter(({ side }) => side === view.seat).map(({ id }) => id);
  const latest = [true, false].flatMap((isOwn) =>
    rolls.filter(({ piece }) => own.includes(piece ?? "") === isOwn).slice(-1),
  );
  const told = latest.flatMap((roll) => {
    const next = lately[lately.indexOf(roll) + 1];
    return next?.piece === roll.target ? [roll, next] : [roll];
  });
  return lately.filter((line) => told.includes(line) || line === lately.at(-1));
}
