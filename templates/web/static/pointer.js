// Keeps what the player is pressing under the pointer, so that no press lands on something else.

const LONGEST_PRESS_MS = 1500;
const CONTROLS = "button, a, input, select, summary, [data-key]";
let lifted = Promise.resolve();
let pressed = null;
let first = null;

/** Settles once the pointer has come up, and its click has been handled. */
export const released = () => lifted;

addEventListener("pointerdown", ({ target }) => {
  pressed = target.closest(CONTROLS);
  // An open menu keeps the pointer's coming up to itself.
  if (!pressed || pressed.matches("select")) return;
  lifted = new Promise((lift) => {
    for (const end of ["click", "pointercancel"]) {
      addEventListener(end, () => setTimeout(lift), { once: true, capture: true });
    }
    setTimeout(lift, LONGEST_PRESS_MS);
  });
});
addEventListener("keydown", () => (pressed = null));

// The second click of a double click counts only on the same control, and only if that repeats.
addEventListener(
  "click",
  (event) => {
    const control = event.target.closest(CONTROLS);
    if (event.detail < 2) first = control;
    else if (control !== first || !control?.matches("input, select, summary, [data-repeats]")) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  },
  { capture: true },
);

/** Makes the change, and scrolls the list by as much as the control in use has moved. */
export function keepingPlace(change) {
  const control = pressed ?? document.activeElement;
  const side = control.closest("#builder") && document.getElementById("side");
  const before = control.getBoundingClientRect().top;
  change();
  if (!side || !control.checkVisibility()) return;
  const pane = getComputedStyle(side).overflowY === "auto" ? side : window;
  pane.scrollBy(0, control.getBoundingClientRect().top - before);
}
