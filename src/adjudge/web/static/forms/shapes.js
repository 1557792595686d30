/** JSON Schema, boiled down to the few shapes that a form can show. */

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
 * @property {Record<string, string>} [labels] The words for choices that are not words themselves.
 * @property {boolean} [verbatim] The choices are users' own names, to be shown as they are.
 * @property {Record<string, Shape>} [fields]
 * @property {Record<string, any>} [rows] The rows of the tables that a group's `type` may name.
 * @property {Shape} [item] Of a list, or of a group whose keys the user names.
 * @property {Shape[]} [options]
 */

/** @typedef {Record<string, {tidy: any}>} Tables */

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
      const rows = schema["x-tables"].map((/** @type {string} */ name) => tables[name].tidy);
      return { ...read(schema.anyOf[0]), rows: Object.assign({}, ...rows) };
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
  const named = options.find((option) => option.kind === "choice" && option.choices?.includes(value));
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
