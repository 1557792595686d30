/** What the server sends for a print kit. */

/** @import { Piece, View } from "../api/types.js" */
/** @typedef {{label: string, lost: number, most: number, names: Record<string, string>}} Track */
/** @typedef {{name: string, figures: Record<string, unknown>, arc: [number, number] | null}} Armament */
/** @typedef {{figures: Record<string, unknown>, weapons: Armament[], tracks: Track[], notes: string[]}} Card */
/** @typedef {{name: string, about: string, note: string, values: any, marks: Record<string, string>}} Table */
/** @typedef {{rule: string, label: string, total: string, add: string, when: string, mark: string}} Amendment */
/** @typedef {{piece: Piece, card: Card, round?: number}} Member one that has a `round` is yet to arrive */
/**
 * @typedef {object} Printout
 * @property {{title: string, source: string}} game
 * @property {View} view
 * @property {Record<string, Card>} cards
 * @property {Member[]} arrivals
 * @property {{text: string, mark: string}[]} reminders
 * @property {Table[]} tables
 * @property {Amendment[]} amendments
 */

export {};
