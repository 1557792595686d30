/** How to take one's battles elsewhere: to a server, or to an iPhone's Home Screen. */
import { download } from "../api/client.js";
import { complain, h, modal } from "../ui/dom.js";
import { downloadBackup } from "../home/backup.js";
import { WHEEL } from "./release.js";

/** @param {{id: string, title: string}} [battle] the one that was being played */
export function explainServer(battle) {
  const command = `uvx --from ${new URL(WHEEL, location.href)} adjudge serve --lan`;
  const record = () => download(`/battles/${battle?.id}/record`, `${battle?.title}.jsonl`).catch(complain);
  modal(
    "Inviting needs a server",
    h(
      "div",
      { class: "stack moving" },
      h(
        "p",
        {},
        "Here Adjudge runs in your browser, where no other device can reach it. You can play the bots, or share this screen. To give each player a link:",
      ),
      h(
        "ol",
        { class: "stack" },
        h(
          "li",
          {},
          "On a computer, install uv, which brings its own Python, and run this in a terminal:",
          h("code", {}, command),
        ),
        h(
          "li",
          {},
          battle
            ? h("button", { onclick: record }, "Download this battle")
            : "Download any battle that you have begun.",
        ),
        h(
          "li",
          {},
          "In the page that opens, press ",
          h("b", {}, "Upload a record"),
          " or begin anew, and then ",
          h("b", {}, "Invite"),
          ".",
        ),
      ),
      h(
        "p",
        { class: "muted" },
        "That serves your home network. Behind a proxy or a tunnel, its option ",
        h("b", {}, "--public-url"),
        " serves players anywhere.",
      ),
    ),
  );
}

/** The installed site has a storage of its own, which starts empty. */
export function explainHomeScreen() {
  modal(
    "Back up, and then install",
    h(
      "div",
      { class: "stack moving" },
      h("p", {}, "On the Home Screen, Adjudge starts empty. What you have made here stays in Safari."),
      h(
        "ol",
        { class: "stack" },
        h("li", {}, h("button", { onclick: () => downloadBackup().catch(complain) }, "Back up now")),
        h("li", {}, "Press ", h("b", {}, "Share"), ", and then ", h("b", {}, "Add to Home Screen"), "."),
        h("li", {}, "Open it from there, press ", h("b", {}, "Restore a backup"), " and choose that file."),
      ),
    ),
  );
}
