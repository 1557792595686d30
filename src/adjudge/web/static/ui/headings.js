/**
 * Keeps the column headings of long tables in view, under any bar that `data-covers` the top of the screen.
 * `position: sticky` cannot, in a table that also scrolls sideways.
 */

export function keepHeadingsInView() {
  const covers = [...document.querySelectorAll("[data-covers]")].map((each) => each.getBoundingClientRect());
  const heads = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".figures thead"));
  const offsets = [...heads].map((head) => {
    const { top, left, bottom } = /** @type {HTMLElement} */ (
      head.closest(".figures")
    ).getBoundingClientRect();
    const edge = Math.max(0, ...covers.filter((each) => each.left <= left).map((each) => each.bottom));
    return Math.max(0, Math.min(edge, bottom - 2 * head.offsetHeight) - top);
  });
  heads.forEach((head, at) => (head.style.translate = offsets[at] ? `0 ${Math.floor(offsets[at])}px` : ""));
}

addEventListener("scroll", keepHeadingsInView, { passive: true });
addEventListener("resize", keepHeadingsInView);
