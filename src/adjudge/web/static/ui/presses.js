/** One press does one thing, on every screen. */

/** The milliseconds and pixels within which a finger's second tap is a slip. */
const [SOON, NEAR] = [350, 24];
/** A click follows its release within this many milliseconds. */
const CLICK = 40;
const LONGEST_PRESS = 2000;

/** @type {Promise<unknown>} */
let press = Promise.resolve();

/**
 * Drops the second half of a double click, and the repeats of a held Enter or Space: they would land on
 * whatever took the button's place. A control that is meant to be hammered has `data-repeats`.
 */
export function watchPresses() {
  let [last, doubleTap] = [new PointerEvent("pointerdown"), false];
  /** @type {(event: Event, exempt: string) => void} */
  const drop = (event, exempt) => {
    if (event.target instanceof Element && event.target.closest(exempt)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  /** @param {PointerEvent} event */
  function down(event) {
    // Safari does not count taps as it counts clicks.
    const near = Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < NEAR;
    doubleTap = event.pointerType === "touch" && near && event.timeStamp - last.timeStamp < SOON;
    last = event;
    press = new Promise((resolve) => {
      setTimeout(resolve, LONGEST_PRESS);
      for (const end of ["pointerup", "pointercancel"])
        addEventListener(end, () => setTimeout(resolve, CLICK), { once: true, capture: true });
      addEventListener("click", () => setTimeout(resolve), { once: true, capture: true });
    });
  }
  /** @param {MouseEvent} event */
  function click(event) {
    if (event.detail > 1 || (event.detail === 1 && doubleTap)) drop(event, "[data-repeats]");
  }
  /** @param {KeyboardEvent} event */
  function key(event) {
    if (event.repeat && event.key === "Enter") drop(event, "[data-repeats], textarea");
    if (event.repeat && event.key === " ") drop(event, "[data-repeats], textarea, input");
  }
  addEventListener("pointerdown", down, true);
  addEventListener("click", click, true);
  addEventListener("keydown", key, true);
}

/** Waits out a press. A button that is redrawn between the press and its release gets no click. */
export const released = () => press;

/**
 * A listener that lets further presses pass while the promise that it gave is unsettled.
 * @param {(event: Event) => unknown} listener
 */
export function oneAtATime(listener) {
  let busy = false;
  return async (/** @type {Event} */ event) => {
    if (busy) return event.preventDefault();
    const work = listener(event);
    if (!(work instanceof Promise)) return;
    busy = true;
    await work.finally(() => (busy = false));
  };
}
