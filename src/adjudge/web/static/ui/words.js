/** Keys and figures as they are said at a table. */

const COMPASS = new Map(
  Object.entries({
    n: "north",
    ne: "north-east",
    e: "east",
    se: "south-east",
    s: "south",
    sw: "south-west",
    w: "west",
    nw: "north-west",
  }),
);

const ABBREVIATION = /(?<![^_])(?:ac|ar|hp|mv|sr|thac0)(?![^_])/g;

/** `walking-away` is "Walking away". A key too short to be a word, such as `mv`, is an abbreviation. */
export function spoken(/** @type {unknown} */ key) {
  const word = String(key);
  if (/^(?![a-z]*[aeiouy])[a-z]{2,3}$/.test(word) && !COMPASS.has(word)) return word.toUpperCase();
  const capitals = word.replace(ABBREVIATION, (found) => found.toUpperCase());
  const text = COMPASS.get(word) ?? capitals.replace(/(?<=\w)[-_](?=\w)/g, " ");
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A table's note, with each key that it names as that key's label reads: “feet per point”. */
export function keysSpoken(/** @type {string} */ text) {
  return text.replace(
    /`([\w.-]+)`|\b[a-z]+(?:_[a-z]+)+\b/g,
    (key, quoted) => `“${(quoted ?? key).replace(/[_.]/g, " ")}”`,
  );
}

/** A rule's or a game's name as a title: `own.pike-and-shot` is "Pike and shot". */
export function titleOf(/** @type {unknown} */ name) {
  return spoken(String(name).replace(/^own\./, ""));
}

/** A field's label. Its help tells whether the key is an abbreviation, by using it in capitals. */
export function labelOf(/** @type {unknown} */ key, /** @type {{help?: string}} */ { help = "" }) {
  const [first, ...rest] = String(key).split("_");
  const capitals = first.toUpperCase();
  return help.split(/\W+/).includes(capitals) ? [capitals, ...rest].join(" ") : spoken(key);
}

/** What one item of a list is called: "cloud" for `clouds`. */
export function singular(/** @type {unknown} */ key) {
  return spoken(key)
    .toLowerCase()
    .replace(/ies$/, "y")
    .replace(/(?<=ch|sh|x)es$|(?<!s)s$/, "");
}

/** A number if the text is one; else the text, which the server reads or explains. */
export function typed(/** @type {string} */ text) {
  const plain = text.trim().replace(/^[−–]/, "-");
  return plain === "" ? undefined : /^[+-]?\d{1,15}(\.\d+)?$/.test(plain) ? Number(plain) : text;
}

/** The server's "must be a number" as a sentence. */
export function sentence(/** @type {string} */ message) {
  return message.charAt(0).toUpperCase() + message.slice(1) + (/[.?!]$/.test(message) ? "" : ".");
}

/** Where a field is: "Target › AR". */
export function placeOf(/** @type {(string|number)[]} */ path) {
  return path.map((part) => (typeof part === "number" ? part + 1 : spoken(part))).join(" › ");
}

/** A problem in words that say where it is: "Target › AR: must be a number". */
export function problemInWords(/** @type {import("#answers").Problem} */ { field, message }) {
  const place = placeOf(field);
  return sentence(place ? `${place}: ${message}` : message);
}

/** "A, B and C", or the first few and how many more. */
export function listed(/** @type {string[]} */ items, most = 5) {
  const named =
    items.length > most ? [...items.slice(0, most - 1), `${items.length - most + 1} more`] : items;
  return new Intl.ListFormat("en-GB").format(named);
}

/** A share that is known only roughly, so that tenths would mislead. */
export function wholePercent(/** @type {number} */ share) {
  return `${Math.round(share * 100)}%`;
}

/** What to call a piece in a draft or a form: its name, or else its roster row as the roster shows it. */
export function pieceLabel(/** @type {{name?: string, type?: string}} */ { name, type = "piece" }) {
  return String(name || spoken(type));
}
