// A double press is one press. This runs before the page is drawn, so that its second half cannot
// land on the next page either.
"use strict";

const Rest = (() => {
  const REST_MS = 510; // presses up to 500 ms apart are one
  const SLIP_PX = 6; // how far a finger strays between two taps
  const CARRIED = "dicehall-rest"; // in sessionStorage, for the next page
  const CONTROLS = "button, a[href]";
  let key = null; // the one that makes the next click, or null for the pointer
  let aimedAt = null; // the label that the pointer went down on
  let last = null; // the press that began the present rest
  let timer = null;
  let isHeld = () => false;

  const labelOf = (control) => control?.getAttribute("aria-label") ?? control?.textContent;

  // Quick presses are meant on these: they add chip after chip, or step through pages.
  const stacks = (control) => control.matches("[data-stacks], nav a");

  function isUnderLastPress(control) {
    const { left, right, top, bottom } = control.getBoundingClientRect();
    return last.x > left - SLIP_PX && last.x < right + SLIP_PX && last.y > top - SLIP_PX && last.y < bottom + SLIP_PX;
  }

  // Whether a press here, with this key, would be the second half of the last one.
  function isRepeat(control, withKey) {
    if (!last || Date.now() >= last.until || last.key !== withKey || (last.stacks && stacks(control))) return false;
    const isSame = control === last.control && labelOf(control) === last.label;
    return isSame ? last.wasMade : Boolean(withKey) || isUnderLastPress(control);
  }

  function isResting(control) {
    if (!last?.key) return isRepeat(control, null);
    const pressedByKey = control.dataset.keyPress === last.key || control.matches(":focus, [autofocus]");
    return pressedByKey && isRepeat(control, last.key);
  }

  function show() {
    for (const control of document.querySelectorAll(CONTROLS)) {
      if (isResting(control) || isHeld(control)) control.setAttribute("aria-disabled", "true");
      else control.removeAttribute("aria-disabled");
    }
  }

  function begin(press) {
    clearTimeout(timer);
    last = press;
    timer = press && setTimeout(end, press.until - Date.now());
    try {
      sessionStorage.setItem(CARRIED, JSON.stringify(press && { ...press, control: null }));
    } catch {} // storage is blocked, and the server still counts a repeated request once
    show();
  }

  function end() {
    if (last) begin(null);
  }

  // The last press made no move, so its own button may be pressed again at once. One that takes its
  // place still rests.
  function notMade() {
    if (last) last.wasMade = false;
    show();
  }

  // `test` says which controls cannot be used until a move has been answered and revealed.
  function hold(test) {
    isHeld = test;
    show();
  }

  addEventListener("pointerdown", (event) => {
    key = null;
    aimedAt = labelOf(event.target.closest(CONTROLS));
  }, true);

  addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault(); // a key held down is one press
    key = String(event.key).toLowerCase();
    if (key !== last?.key) end();
  }, true);

  addEventListener("click", (event) => {
    const control = event.target.closest(CONTROLS);
    if (!control) return;
    const hasChanged = event.detail > 0 && aimedAt && aimedAt !== labelOf(control) && !stacks(control);
    aimedAt = null;
    if (hasChanged || isRepeat(control, key)) {
      event.preventDefault();
      return event.stopPropagation();
    }
    const box = control.getBoundingClientRect(); // a screen reader's press has no pointer
    const place = event.detail > 0 ? { x: event.clientX, y: event.clientY } : { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    begin({ control, label: labelOf(control), key, ...place, wasMade: true, stacks: stacks(control), until: Date.now() + REST_MS });
  }, true);

  // The second half of a double click must not take the focus away, or select text.
  addEventListener("mousedown", (event) => {
    if (last && event.detail > 1 && !event.target.closest("input, select, textarea, label")) event.preventDefault();
  });

  // Whoever types something means the press that follows.
  addEventListener("input", (event) => event.inputType && end());
  addEventListener("morphed", show);
  addEventListener("DOMContentLoaded", show);

  try {
    const carried = JSON.parse(sessionStorage.getItem(CARRIED));
    const left = carried.until - Date.now();
    if (left > 0 && left <= REST_MS && document.referrer) begin(carried);
  } catch {} // nothing was carried
  return { end, hold, labelOf, notMade };
})();
