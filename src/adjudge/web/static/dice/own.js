/** A rule of one's own: its text, with the form and the ruling that it makes. */

import { api, masterToken, save } from "../api/client.js";
import { problemsOf } from "../forms/problems.js";
import { quickRuling } from "../rule/quick.js";
import { complain, h, toast } from "../ui/dom.js";
import { address, live, shareLink } from "../ui/parts.js";
import { DraftStore } from "../ui/stored-drafts.js";
import { Workbench } from "./workbench.js";

/** @import { OwnRuleForm } from "#answers" */

/** @type {import("./library.js").Kind} */
const RULES = {
  noun: "rule",
  route: "/own",
  drafts: new DraftStore("adjudge.rule"),
  address: (params) => address("dice", { own: "", ...params }),
  name: /^rule: *(\S+)/m,
  removal: "It leaves the house tables and the Ruling page, for everybody.",
  all: "own-rules.yaml",
};

/**
 * @param {HTMLElement} main
 * @param {URLSearchParams} params `example`, `house`, `draft` or `text`; and any `situation` and `dice`
 */
export async function showOwnRule(main, params) {
  const bench = new Workbench(main, params, RULES, await api("GET", RULES.route), () => reading.soon());
  /** @type {OwnRuleForm | null} The text as the server read it, unless it could not. */
  let outline = null;

  const download = () => save(new Blob([bench.text]), `${outline?.name ?? "rule"}.yaml`);
  const tools = [
    masterToken() && h("button", { onclick: () => keep().catch(complain) }, "Save to house tables"),
    h("button", { onclick: download }, "Download"),
  ];
  const quick = quickRuling(params, {
    key: () => `facts ${new URLSearchParams(bench.source)}`,
    above: [bench.shelves.element, bench.card(tools)],
    share() {
      const words = "It holds the whole rule, its facts and any dice rolled. Whoever opens it gets a copy.";
      shareLink("Link to this rule", words, RULES.address({ text: bench.text, ...bench.link }));
    },
    settled(link, problems) {
      bench.link = link;
      bench.remember();
      const own = problems.filter(({ field }) => field[0] === "define");
      if (outline) bench.showProblems(own, outline.remarks);
    },
  });
  const reading = live(
    () => api("POST", "/own/forms", { text: bench.text }),
    (/** @type {OwnRuleForm} */ read) => {
      outline = read;
      bench.showProblems([], read.remarks);
      quick.use(read);
    },
    (error) => {
      outline = null;
      bench.showProblems(problemsOf(error));
      quick.pause();
    },
    300,
  );

  async function keep() {
    await reading.now();
    if (!outline) throw new Error("Mend the rule before you save it.");
    const { name } = outline;
    if (await bench.save(name)) toast(`Saved. ${name} is on the Ruling page for everybody.`);
  }

  await reading.now();
  return { elements: [quick.element], stop: () => [reading, quick].forEach((each) => each.stop()) };
}
