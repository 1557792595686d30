/** The card that shows a shot's chance, or just why it is refused, while the mouse is on its target. */
import { fill, h } from "../../ui/dom.js";
import { legal, ordersAt } from "./choices.js";
import { prospect } from "./order-in-hand.js";

const GAP = 44;

export class Tip {
  element = h("div", { class: "card tip", role: "tooltip", hidden: true });

  /**
   * @param {import("../../map/map.js").LiveMap} map
   * @param {import("#answers").View} view
   * @param {string | null} piece
   */
  show(map, view, piece) {
    const [best] = ordersAt(view, piece);
    this.element.hidden = !best;
    if (!best) return;
    fill(this.element, h("strong", {}, best.label), prospect(legal(best) ? best : { ...best, ruling: null }));
    const [room, width] = [map.canvas.clientWidth, this.element.offsetWidth];
    const [target, shooter] = [piece, view.acting?.piece].map((id) => {
      const [x] = map.pieces.tokens.get(id ?? "")?.point ?? map.camera.centre;
      return room / 2 + (x - map.camera.centre[0]) * map.camera.zoom;
    });
    // Beyond the target if there is room, so as not to hide the line of fire.
    const sides = [target + GAP, target - GAP - width];
    const left = (shooter > target ? sides.reverse() : sides).find((x) => x >= 0 && x + width <= room);
    this.element.style.left = `${left ?? 0}px`;
  }
}
