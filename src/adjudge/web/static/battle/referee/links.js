/** What all the links of a table share: the address in them, and what to do when one has got out. */
import { api, signIn } from "../../api/client.js";
import { complain, field, fill, h, select, toast } from "../../ui/dom.js";
import { ask } from "../../ui/questions.js";

/** @import { Server } from "#answers" */

/**
 * Only the game master knows which of this machine's networks the players are on.
 * @param {Server} server
 * @param {() => Promise<unknown>} changed
 */
export function addressPicker({ addresses }, changed) {
  if (addresses.length < 2) return null;
  const onchange = () => api("PATCH", "/server", { address: list.value }).then(changed).catch(complain);
  const list = select(
    addresses.map(({ address, network }) => [address, network ? `${address} (${network})` : address]),
    { value: addresses.find(({ chosen }) => chosen)?.address, "data-key": "address", onchange },
  );
  const hint = "If a phone cannot open its link, choose the address of your Wi-Fi or cable.";
  return [field("Address in the links", list), h("p", { class: "muted hint" }, hint)];
}

/** @type {(link: string, label?: string) => HTMLElement | false} */
export function copier(link, label = "Copy link") {
  const onclick = () => navigator.clipboard.writeText(link).then(() => fill(button, "Copied"), complain);
  const button = h("button", { onclick }, label);
  return isSecureContext && button;
}

/**
 * The link itself is not shown, since players may be looking at this screen.
 * @param {import("../session.js").Session} session
 * @param {Server} server
 */
export function ownLink(session, { url }) {
  const [all, mine] = ["Replace all links", "Replace only mine"];

  async function replace() {
    const lines = [
      "Your link stops working everywhere but in this browser.",
      "Whoever had it could also read the players' links, in every battle. If you replace those too, you must hand them out again.",
    ];
    const answer = await ask("Replace your link?", lines, all, mine, "Cancel");
    if (answer !== all && answer !== mine) return;
    session.close();
    await api("POST", "/server/token", { seats: answer === all }).then(({ token }) => {
      signIn(token);
      toast(answer === all ? "All links are new. Hand them out under Invite." : "Your link is new.");
    }, complain);
    dispatchEvent(new HashChangeEvent("hashchange")); // opens the battle again, with the token now in force
  }

  return h(
    "details",
    {},
    h("summary", {}, "Your own link"),
    h(
      "div",
      { class: "stack" },
      h(
        "p",
        { class: "muted" },
        "Whoever has it is the game master. Replace it if somebody else has seen it.",
      ),
      h(
        "div",
        { class: "row" },
        copier(`${url}#/?token=${session.token}`, "Copy my secret link"),
        h("button", { class: "danger", onclick: replace }, "Replace my link"),
      ),
    ),
  );
}
