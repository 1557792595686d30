/** JSON Schema, boiled down to the few shapes that a form can show. */

import { spoken } from "../ui/words.js";

/**
 * @typedef {object} Shape
 * @property {"number"|"text"|"flag"|"choice"|"choices"|"place"|"group"|"list"|"either"} kind
 * @property {string} [help]
 * @property {any} [fallback] What holds when nothing is given.
 * @property {boolean} [required]
 * @property {number} [least]
 * @property {number} [most]
 * @property {any[]} [choices]
 * @property {string} [nothing] What it means to choose none of them.
 * @property {boolean} [verbatim] The choices are users' own names, to be shown as they are.
 * @property {Record<string, Shape>} [fields]
 * @property {Record<string, any>} [rows] The rows of the tables that a group's `type` may name.
 * @property {Shape} [item] Of a list, or of a group whose keys the user names.
 * @property {Shape[]} [options]
 */

/** @typedef {Record<string, {values: any}>} Tables */

/**
 * @param {any} root A JSON Schema with its `$defs`.
 * @param {Tables} tables
 * @returns {Shape}
 */
export function shapeOf(root, tables) {
  /** @returns {Shape} */
  const read = (/** @type {any} */ schema) => {
    const shape = schema.$ref ? read(root.$defs[schema.$ref.split("/").pop()]) : bare(schema);
    // A class's own description is written for programmers; only a field's is help.
    if (schema.description && !schema.properties) shape.help = schema.description;
    if (schema.default != null) shape.fallback = schema.default;
    return shape;
  };

  /** @returns {Shape} */
  const bare = (/** @type {any} */ schema) => {
    if (schema["x-tables"]) {
      const shape = read(schema.anyOf[0]);
      const rows = schema["x-tables"].flatMap((/** @type {string} */ name) =>
        Object.entries(tables[name].values),
      );
      return {
        ...shape,
        rows: Object.fromEntries(rows.map((/** @type {any[]} */ [name, row]) => [name, tidied(shape, row)])),
      };
    }
    if (schema.anyOf)
      return union(schema.anyOf.filter((/** @type {any} */ each) => each.type !== "null").map(read));
    if (schema.enum || "const" in schema) return { kind: "choice", choices: schema.enum ?? [schema.const] };
    if (schema.prefixItems) return { kind: "place" };
    if (schema.type === "boolean") return { kind: "flag" };
    if (schema.type === "integer" || schema.type === "number") {
      return { kind: "number", least: schema.minimum, most: schema.maximum };
    }
    if (schema.type === "array") {
      const item = read(schema.items);
      return item.kind === "choice" ? { kind: "choices", choices: item.choices } : { kind: "list", item };
    }
    return schema.type === "object" ? group(schema) : { kind: "text" };
  };

  /** @returns {Shape} */
  const group = (/** @type {any} */ schema) => {
    const keys = schema.propertyNames ? (read(schema.propertyNames).choices ?? []) : [];
    const properties =
      schema.properties ?? Object.fromEntries(keys.map((key) => [key, schema.additionalProperties]));
    const fields = Object.entries(properties).map(([name, field]) => [
      name.replace(/_$/, ""),
      { ...read(field), required: schema.required?.includes(name) ?? false },
    ]);
    const item =
      fields.length || !schema.additionalProperties ? undefined : read(schema.additionalProperties);
    return { kind: "group", fields: Object.fromEntries(fields), item };
  };

  return read(root);
}

/** @returns {Shape} */
function union(/** @type {Shape[]} */ shapes) {
  const flat = shapes.flatMap((shape) => shape.options ?? [shape]);
  const choices = flat.flatMap((shape) => (shape.kind === "choice" ? (shape.choices ?? []) : []));
  const options = flat.filter((shape) => shape.kind !== "choice");
  if (choices.length) options.unshift({ kind: "choice", choices });
  return shapes.length === 1 ? shapes[0] : options.length === 1 ? options[0] : { kind: "either", options };
}

/** Which of a field's several shapes a value has. */
export function optionFor(/** @type {Shape} */ shape, /** @type {any} */ value) {
  const options = shape.options ?? [];
  const kinds = Array.isArray(value)
    ? ["place", "list", "choices"]
    : isGroup(value)
      ? ["group"]
      : ["number", "text"];
  const named = options.find(
    (option) => option.kind === "choice" && meant(value, option.choices) !== undefined,
  );
  return (
    named ??
    (value === undefined ? undefined : options.find(({ kind }) => kinds.includes(kind))) ??
    options[0]
  );
}

/**
 * A group's fields. Where the user names the keys, they are those that the value has.
 * @returns {Record<string, Shape>}
 */
export function fieldsOf(/** @type {Shape} */ { fields = {}, item }, /** @type {object} */ value) {
  return item ? Object.fromEntries(Object.keys(value).map((key) => [key, item])) : fields;
}

/** A copy of a group's shape with only some of its fields. */
export function only(
  /** @type {Shape} */ shape,
  /** @type {(name: string, field: Shape) => boolean} */ keep,
) {
  return {
    ...shape,
    fields: Object.fromEntries(Object.entries(shape.fields ?? {}).filter((each) => keep(...each))),
  };
}

/** @returns {value is Record<string, any>} */
export function isGroup(/** @type {any} */ value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** What is left of a word without its letter case and separators. */
export function gist(/** @type {any} */ word) {
  return String(word)
    .toLowerCase()
    .replace(/(?<=.)[\s_'’-]/g, "");
}

/** The choice that a typed word means: files may say `Walking Away` for `walking-away`, or `north` for `n`. */
export function meant(/** @type {any} */ word, /** @type {any[]} */ choices = []) {
  if (choices.includes(word)) return word;
  return choices.find((choice) => [choice, spoken(choice)].map(gist).includes(gist(word)));
}

/**
 * A value as someone typed it in a file, in the one spelling that the form shows.
 * What does not fit is left for the server to explain.
 * @returns {any}
 */
export function tidied(/** @type {Shape} */ shape, /** @type {any} */ value) {
  const several = () =>
    typeof value === "string" ? value.split(",").map((part) => part.trim()) : [value].flat();
  switch (shape.kind) {
    case "either":
      return tidied(optionFor(shape, value), value);
    case "choice":
      return meant(value, shape.choices) ?? value;
    case "choices":
      return several().map((word) => meant(word, shape.choices) ?? word);
    case "list":
      return several().map((item) => tidied(/** @type {Shape} */ (shape.item), item));
    case "place":
      return typeof value === "string" ? (value.match(/-?\d+/g) ?? []).map(Number) : value;
    case "group": {
      const given = shape.rows && typeof value === "string" ? { type: value } : value;
      if (!isGroup(given)) return given;
      const fields = fieldsOf(shape, given);
      const entries = Object.entries(given).flatMap(([key, each]) => {
        const name = meant(key, Object.keys(fields));
        if (each === null) return [];
        if (name === "type" && shape.rows) return [[name, meant(each, Object.keys(shape.rows)) ?? each]];
        return [name ? [name, tidied(fields[name], each)] : [key, each]];
      });
      return Object.fromEntries(entries);
    }
    default:
      return value;
  }
}

/**
 * The least that a new item of this shape needs. Anything with a place starts at `at`.
 * @returns {any}
 */
export function blank(/** @type {Shape} */ shape, at = [0, 0]) {
  switch (shape.kind) {
    case "group": {
      const needed = Object.entries(shape.fields ?? {}).filter(([, field]) => field.required);
      return Object.fromEntries(
        needed.map(([name, field]) => [name, name === "label" ? "Referee's call" : blank(field, at)]),
      );
    }
    case "either":
      return blank(optionFor(shape, undefined), at);
    case "choice":
      return shape.choices?.[0];
    case "number":
      return Math.max(shape.least ?? 0, 0);
    case "place":
      return [...at];
    case "flag":
      return false;
    case "text":
      return "";
    default:
      return [];
  }
}
