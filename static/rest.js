// One press is one move: after a press, the buttons rest. This runs before the page is drawn, so
// that the second half of a double press cannot land on the next page either.
"use strict";

const Rest = (() => {
  const REST_MS = 620; // presses up to 600 ms apart are one
  const CARRIED = "dicehall-rest"; // in sessionStorage, for the next page
  const root = document.documentElement;
  let timer = null;
  let isHeld = false;
  let isStacking = false;

  // Tapping spots at the casino table adds chip after chip. Those buttons have `data-stacks`.
  function allows(button) {
    return (timer === null && !isHeld) || (isStacking && button?.hasAttribute("data-stacks"));
  }

  function show() {
    for (const button of document.querySelectorAll("form[data-swap] button")) {
      if (allows(button) || root.dataset.resting) button.removeAttribute("aria-disabled");
      else button.setAttribute("aria-disabled", "true");
    }
  }

  function begin(milliseconds = REST_MS) {
    clearTimeout(timer);
    timer = setTimeout(end, milliseconds);
    show();
  }

  function end() {
    clearTimeout(timer);
    timer = null;
    delete root.dataset.resting;
    show();
  }

  // Keep resting until a move has been answered and revealed.
  function hold(held) {
    isHeld = held;
    show();
  }

  // `what` is "all", or "buttons" after a link that people step along with, such as a pager's.
  // site.css keeps the pointer off them.
  function carryToNextPage(what) {
    try {
      sessionStorage.setItem(CARRIED, JSON.stringify([Date.now() + REST_MS, what]));
    } catch {} // storage is blocked, and the server still counts a repeated request once
  }

  function carryOn() {
    const [until, what] = JSON.parse(sessionStorage.getItem(CARRIED));
    const left = until - Date.now();
    if (left > 0 && left <= REST_MS && document.referrer) {
      root.dataset.resting = what;
      begin(left);
    }
  }

  function refuse(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  addEventListener("submit", (event) => {
    if (!allows(event.submitter)) return refuse(event);
    isStacking = Boolean(event.submitter?.hasAttribute("data-stacks"));
    carryToNextPage("all");
    begin();
  }, true);

  addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    if (!link) return;
    if (root.dataset.resting === "all") refuse(event);
    else carryToNextPage(link.matches("nav a") ? "buttons" : "all");
  }, true);

  // A press that is ignored must not take the focus away, or select text.
  addEventListener("mousedown", (event) => {
    if (root.dataset.resting && !event.target.closest("input, select, label")) event.preventDefault();
  });

  // A key that is held down is one press.
  addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
  });

  // Whoever types something means the press that follows.
  addEventListener("input", (event) => event.inputType && end());
  addEventListener("morphed", show);

  try {
    carryOn();
  } catch {} // nothing was carried
  return { begin, end, hold };
})();
