/** One piece between two battles: what it carries, and what the game master does about it. */
import { field, h, select, spoken, tick } from "../ui/dom.js";
import { emblem } from "../map/symbols.js";

/** @import { NextBattleTrial, Survivor } from "#answers" */

/** @typedef {{back?: true, fresh?: true, joins?: string, replaces?: string}} Part */
/** @typedef {Part & {heal?: string, lift?: string[], reset?: string[]}} Repair */

/**
 * @param {Survivor} piece
 * @param {NextBattleTrial} preview
 * @param {Map<string, Repair>} repairs
 * @param {() => void} changed
 */
export function survivorCard(piece, preview, repairs, changed) {
  const { name, side, status, fate, gauges, badges, damage, conditions, differences } = piece;
  const repair = repairs.get(name) ?? {};
  const set = (/** @type {Repair} */ changes) => repairs.set(name, Object.assign(repair, changes));
  /** @type {(list: "lift" | "reset", key: string, label: import("../ui/dom.js").Child) => HTMLElement} */
  const keeps = (list, key, label) =>
    tick(label, {
      checked: !repair[list]?.includes(key),
      "data-key": `${name} ${list} ${key}`,
      onchange: (/** @type {any} */ { target }) => {
        const others = (repair[list] ?? []).filter((each) => each !== key);
        set({ [list]: target.checked ? others : [...others, key] });
        changed();
      },
    });
  const figures = differences.map(({ key, name, ended, listed }) =>
    keeps(
      "reset",
      key,
      h("span", {}, `${spoken(name)}: ${ended} `, h("span", { class: "muted" }, `(else ${listed})`)),
    ),
  );
  // A gauge already shows a plain number, and a badge with a digit is about its place.
  const words = [
    ...badges.filter((each) => !/\d/.test(each)),
    ...damage.filter((each) => !/: \d+$/.test(each)),
  ];
  const number = preview.sides.findIndex((each) => each.name === side);
  return h(
    "article",
    { class: `card survivor stack ${status}`, "aria-label": name },
    h("h3", {}, number >= 0 && [emblem(number), " "], name, h("span", { class: "muted" }, fate ?? side)),
    piece.aboard && h("p", { class: "muted" }, `Was aboard ${piece.aboard}`),
    partPicker(piece, preview, repairs, changed),
    status === "carried" && [
      gauges.map(({ label, value, most }) =>
        h(
          "p",
          { class: "left" },
          h("meter", { value, max: most, "aria-hidden": "true" }),
          `${label} ${value} of ${most}`,
        ),
      ),
      words.length > 0 && h("p", { class: "muted" }, spoken(words.join("; "))),
      (damage.length > 0 || repair.heal) && mending(name, repair, set, changed),
      [...conditions, ...figures].length > 0 &&
        h(
          "fieldset",
          {},
          h("legend", { class: "muted" }, "It keeps"),
          conditions.map((label) => keeps("lift", label, label)),
          figures,
        ),
    ],
  );
}

/**
 * @param {Survivor} piece
 * @param {NextBattleTrial} preview
 * @param {Map<string, Repair>} repairs
 * @param {() => void} changed
 */
function partPicker({ name, side, fate, listed, aboard, status }, { sides, newcomers }, repairs, changed) {
  const { back, fresh, joins, replaces, ...mended } = repairs.get(name) ?? {};
  const taken = [...repairs].filter(([other]) => other !== name).map(([, each]) => each.replaces);
  // A hero comes with their carrier, though the scenario does not list them.
  const isCast = listed || Boolean(aboard && status === "carried" && !joins && !replaces);
  /** @type {[Part, string][]} */
  const parts = [
    [{}, fate ? "Is absent" : isCast ? `Starts as ${aboard ? "they" : "it"} ended` : "Sits this one out"],
  ];
  if ((listed || aboard) && fate) parts.push([{ back: true }, "Comes back, barely fit"]);
  if (listed) parts.push([{ fresh: true }, "Starts fresh"]);
  for (const other of sides.filter((each) => !isCast || joins || each.name !== side))
    parts.push([{ joins: other.name }, `Joins ${other.name}`]);
  for (const other of newcomers.filter(
    (each) => !taken.includes(each.name) && each.goes_aboard === Boolean(aboard),
  ))
    parts.push([{ replaces: other.name }, `Takes the place of ${other.name}`]);
  const list = select(
    parts.map(([part, label]) => [JSON.stringify(part), label]),
    {
      value: JSON.stringify({ back, fresh, joins, replaces }),
      "aria-label": `The part of ${name}`,
      "data-key": `${name} part`,
      onchange: () => {
        const staysOut = list.selectedIndex === 0 && (fate || !isCast);
        repairs.set(name, staysOut ? {} : { ...mended, ...JSON.parse(list.value) });
        changed();
      },
    },
  );
  return list;
}

/**
 * @param {string} name
 * @param {Repair} repair
 * @param {(changes: Repair) => void} set
 * @param {() => void} changed
 */
function mending(name, { heal }, set, changed) {
  const amount = h("input", {
    inputmode: "numeric",
    size: 5,
    value: heal === "all" ? "" : (heal ?? ""),
    "data-key": `${name} heal`,
    oninput: () => set({ heal: amount.value.trim() || undefined }),
    onchange: changed,
  });
  const onchange = (/** @type {any} */ { target }) => {
    set({ heal: target.checked ? "all" : undefined });
    changed();
  };
  const whole = tick("In full", { checked: heal === "all", "data-key": `${name} whole`, onchange });
  return h("div", { class: "abreast footed" }, field("Repair or heal by", amount), whole);
}
