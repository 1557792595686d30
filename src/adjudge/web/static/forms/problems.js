/** The server's objections, shown beside the fields that they are about. */

import { h } from "../ui/dom.js";
import { reveal } from "./form.js";
import { problemInWords as told } from "../ui/words.js";

/** @import { Problem } from "#answers" */

/** @returns {Problem[]} */
export function problemsOf(/** @type {any} */ error) {
  return error.body?.problems ?? [{ field: [], message: error.body?.message ?? error.message }];
}

export { told };

/** Have a screen reader give these objections with a control, after its help. */
function describe(/** @type {Element} */ control, /** @type {string[]} */ objections) {
  const help = document.getElementById(`${control.id}-help`)?.id;
  control.setAttribute("aria-describedby", [help, ...objections].join(" ").trim());
}

/** Mark each problem at the nearest field that the form shows, and clear the old marks. */
export function markProblems(/** @type {HTMLElement} */ form, /** @type {Problem[]} */ problems) {
  for (const old of form.querySelectorAll(".objection")) old.remove();
  for (const old of form.querySelectorAll("[aria-invalid]")) {
    old.removeAttribute("aria-invalid");
    describe(old, []);
  }
  problems.forEach(({ field, message }, index) => {
    for (let depth = field.length; depth > 0; depth--) {
      const entry = reveal(field.slice(0, depth), form);
      if (!entry) continue;
      const note = h(
        "p",
        { class: "objection", id: `objection-${index}` },
        told({ field: field.slice(depth), message }),
      );
      const whole = entry.matches(".is-group, .is-list, .frame");
      if (whole) entry.firstElementChild?.after(note);
      else entry.append(note);
      for (const control of whole ? [] : entry.querySelectorAll("input, select, textarea")) {
        control.setAttribute("aria-invalid", "true");
        describe(control, [note.id]);
      }

      return;
    }
  });
}
