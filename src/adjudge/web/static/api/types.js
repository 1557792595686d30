/** The shapes that the server sends. */

/** @typedef {[number, number]} Point */
/** @typedef {{reason: string, message: string}} Refusal */
/** @typedef {{label: string, value: number, provenance: string, source: string, total: string | null}} Step */
/**
 * @typedef {object} Ruling
 * @property {string} rule
 * @property {string} verdict
 * @property {Refusal[]} refusals
 * @property {Record<string, any>} facts
 * @property {Step[]} steps
 * @property {Record<string, string>} odds
 * @property {Record<string, Record<string, string>>} distributions
 * @property {{outcome: string, dice: number[], [key: string]: any} | null} result
 */
/** @typedef {{label: string, value: number, most: number}} Gauge */
/**
 * @typedef {object} Piece
 * @property {string} id
 * @property {string} name
 * @property {string} side
 * @property {Point} at
 * @property {string | null} out
 * @property {boolean} hidden
 * @property {boolean} concealed
 * @property {"unhurt" | "hurt" | "failing"} health
 * @property {{label: string, rounds: number | null, text: string}[]} conditions
 * @property {string} symbol
 * @property {string} [token_picture]
 * @property {number | null} facing
 * @property {string[]} badges
 * @property {Gauge[]} gauges
 * @property {string[] | null} details null in a lean view, until they are asked for
 */
/**
 * @typedef {object} Area
 * @property {string} kind
 * @property {string} label
 * @property {Point[]} cells
 * @property {Point | null} at
 * @property {number} radius
 * @property {Point | null} arc
 * @property {number} strength
 * @property {Point | null} to
 * @property {string | null} texture
 * @property {string | null} piece
 */
/** @typedef {{kind: string, points: Point[], label: string, piece: string | null}} Line */
/** @typedef {{kind: string, label: string, bearing: number | null}} Pointer */
/** @typedef {{name: string, across: number, down: number, left?: number, top?: number, turned?: number, faded?: number, grid?: boolean}} MapPicture */
/**
 * @typedef {object} Scene
 * @property {"hexes" | "squares" | "none"} grid
 * @property {Point} size
 * @property {string} unit
 * @property {string} backdrop
 * @property {MapPicture} [picture]
 * @property {Area[]} areas
 * @property {Line[]} lines
 * @property {Pointer[]} pointers
 * @property {{at: Point, text: string, secret: boolean}[]} notes
 */
/** @typedef {{shape: string, at: Point, toward: Point | null, radius: number}} Outline */
/** @typedef {{chance: string, of: string, good: boolean}} Quote */
/**
 * @typedef {object} Offer
 * @property {string} command
 * @property {string} label
 * @property {string | null} target
 * @property {string | null} station
 * @property {Refusal[]} refusals
 * @property {boolean} allowable
 * @property {Ruling | null} ruling
 * @property {Ruling | null} risk
 * @property {string | null} warning
 * @property {Quote | null} quote
 */
/**
 * @typedef {object} Plan
 * @property {string} command
 * @property {string} label
 * @property {Point} at
 * @property {number | null} facing
 * @property {Point[]} path
 * @property {Ruling | null} risk
 * @property {string | null} warning
 * @property {Quote | null} quote
 */
/** @typedef {{count: number, sides: number, purpose: string, shows?: number[]}} Dice */
/**
 * @typedef {object} View
 * @property {string} system
 * @property {number} version
 * @property {string} title
 * @property {string} seat
 * @property {number} round
 * @property {number} rounds
 * @property {string} phase
 * @property {{side: string | null, piece: string | null} | null} acting
 * @property {Dice & {side: string, piece: string | null} | null} pending
 * @property {{winner: string | null, reason: string} | null} outcome
 * @property {{name: string, goals: string[]}[]} sides
 * @property {Scene} map
 * @property {Piece[]} pieces
 * @property {string} prompt
 * @property {Offer[]} orders
 * @property {Record<string, number>} [more_orders] by target, the legal ones among those that are left out
 * @property {Plan[]} plans
 * @property {{verb: string, at: Point, radius: number, outline: Point[]} | null} region
 */

/**
 * @typedef {object} LogLine
 * @property {number} number
 * @property {number} round
 * @property {"talk" | "roll" | "point" | null} kind
 * @property {string} text
 * @property {Outline | null} area
 * @property {string | null} piece
 * @property {string | null} target
 * @property {Ruling | null} ruling
 * @property {string | null} player
 * @property {boolean} undone
 * @property {boolean} real_dice
 * @property {true} [abridged] its ruling has only the `result`
 */
/**
 * @typedef {object} You
 * @property {boolean} master
 * @property {boolean} picks whether it has yet to pick its piece
 * @property {string} name
 * @property {string | null} side
 * @property {string[]} pieces
 * @property {Record<string, string>} stations
 * @property {boolean} own_dice
 * @property {boolean} may_act
 * @property {boolean} may_roll
 * @property {boolean} to_roll
 */
/** @typedef {{count: number, text: string}} Orders */
/**
 * @typedef {object} Snapshot
 * @property {string} id
 * @property {string} [restored]
 * @property {string} id
 * @property {number} version
 * @property {number} moment
 * @property {You} you
 * @property {Orders | null} undo
 * @property {Orders | null} redo
 * @property {string[]} awaited
 * @property {boolean} vacant
 * @property {number | null} asked
 * @property {string[] | null} plays
 * @property {string[]} own_dice
 * @property {Record<string, string>} bots
 * @property {boolean} paused
 * @property {number} pace
 * @property {string | null} trouble
 * @property {View} view
 * @property {number} since
 * @property {LogLine[]} log
 */
/**
 * @typedef {object} Seat
 * @property {boolean} picks
 * @property {string} id
 * @property {string} name
 * @property {string | null} side
 * @property {string[]} pieces
 * @property {string[]} stations
 * @property {boolean} own_dice
 * @property {string} link
 * @property {string} qr
 * @property {boolean} online
 */
/**
 * @typedef {object} Values
 * @property {Record<string, Record<string, any>>} pieces
 * @property {Record<string, any>} battle
 * @property {Record<string, any>} ground
 * @property {Record<string, Record<string, {label: string, skill: string | null}>>} stations
 */

export {};
