/** The static site's first script: it puts the engine where the server would be, before app.js asks anything. */
import { carrier, signIn } from "../api/client.js";
import { showStatus } from "./banner.js";
import { Footer } from "./footer.js";
import { forgetOutdated, recall, remember } from "./last-visit.js";
import { Link } from "./link.js";
import { explainServer } from "./moving.js";

if (isSecureContext && navigator.locks) {
  const footer = new Footer();
  const link = new Link((status) => {
    showStatus(status);
    carrier.recall = status.stage === "ready" ? undefined : recall;
    // Any sooner, and a first visit would download the engine twice over.
    if (status.stage === "ready" || navigator.serviceWorker?.controller) footer.start();
  });
  carrier.fetch = (address, options) => {
    if (options.method === "POST" && /\/(battles|records)$/.test(address)) footer.askToPersist();
    // Both at once, in case this tab closes, and afterwards, in case another tab has asked meanwhile.
    const forget = () => forgetOutdated(options.method, address);
    forget();
    return link.fetch(address, options).finally(forget);
  };
  Object.assign(carrier, { networked: false, explainServer, recall, remember });
  signIn("this browser");
} else {
  const message = isSecureContext
    ? "This browser is too old."
    : "Browsers run it only from an address that begins with https://, or from localhost.";
  showStatus({ engine: "", stage: "failed", message });
  carrier.fetch = () => new Promise(() => {});
}
