// A presenter's keys, times in the reader's own zone, and what a change in place needs besides.
"use strict";

(() => {
  const KEYS = { PageDown: "next", ArrowRight: "next", PageUp: "back", ArrowLeft: "back" };
  const SLIDE_KEYS = { ...KEYS, ArrowDown: "next", ArrowUp: "back" }; // elsewhere these scroll

  addEventListener("keydown", (event) => {
    const isModified = event.ctrlKey || event.metaKey || event.altKey || event.shiftKey;
    if (isModified || event.target.closest("input, select, textarea, .scroll")) return;
    const keys = document.querySelector(".slide") ? SLIDE_KEYS : KEYS;
    const button = document.getElementById(keys[event.key]);
    if (!button) return;
    event.preventDefault();
    if (!event.repeat) button.click();
  });

  function showLocalTimes() {
    const parts = { weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit", timeZoneName: "short" };
    for (const time of document.querySelectorAll("time[data-moment]")) {
      const local = new Date(1000 * time.dataset.moment).toLocaleString(undefined, parts);
      if (time.textContent !== local) time.textContent = local;
    }
  }

  // The offset is the one on the due date, which may be across a change of the clocks.
  addEventListener("submit", ({ target: { elements } }) => {
    if (elements.due?.value) elements.utc_offset.value = -new Date(elements.due.value).getTimezoneOffset();
  }, true);

  // Enter would press the form's first button, which starts a lesson in class.
  addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.target.id !== "due") return;
    event.preventDefault();
    document.getElementById("set-homework").click();
  });

  // An accepted "1/4" comes back as 25. Left as typed, follow.js would take it for unsent text.
  let sent = null;
  addEventListener("submit", () => (sent = document.getElementById("answer")?.value));

  function showAnswerAsStored() {
    const field = document.getElementById("answer");
    if (field && field.value === sent && !document.querySelector("[role=alert]")) field.value = field.defaultValue;
    sent = null;
  }

  function update() {
    if (document.getElementById("wall")) return location.reload(); // free play has its own style sheets
    showLocalTimes();
    showAnswerAsStored();
  }
  addEventListener("morphed", update);
  update();
})();
