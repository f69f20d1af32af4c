// A presenter's keys, the teacher's own time zone, and what a change in place needs besides.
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

  // The offset is the one on the due date, which may be across a change of the clocks.
  addEventListener("submit", ({ target: { elements } }) => {
    if (elements.due?.value) elements.utc_offset.value = -new Date(elements.due.value).getTimezoneOffset();
  }, true);

  // Enter in a due time would press the form's first button, which may start a lesson in class.
  addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.dataset.enter) return;
    event.preventDefault();
    document.getElementById(event.target.dataset.enter)?.click();
  });

  // An accepted "1/4" comes back as 25. Left as typed, follow.js would take it for unsent text.
  let sent = null;
  addEventListener("submit", () => (sent = document.getElementById("answer")?.value));

  function showAnswerAsStored() {
    const field = document.getElementById("answer");
    if (field && field.value === sent && !document.querySelector("[role=alert]")) field.value = field.defaultValue;
    sent = null;
  }

  // Homework's Next swaps the next step in, which is then read from its heading.
  let step = document.querySelector(".step");

  function startAtTheTop() {
    const isNew = step && !step.isConnected;
    step = document.querySelector(".step");
    if (!isNew) return;
    scrollTo(0, 0);
    const heading = document.querySelector("h1");
    heading.tabIndex = -1;
    heading.focus({ preventScroll: true });
  }

  // Ask now sends only the fields that belong to the chosen kind of answer.
  addEventListener("formdata", ({ formData }) => {
    if (!formData.has("kind")) return;
    if (formData.get("kind") !== "choice") formData.delete("choices");
    if (formData.get("kind") !== "number") ["low", "high"].forEach((name) => formData.delete(name));
  }, true);

  // A long slide shrinks until it fits the projector. Without the script it scrolls.
  function fitTheSlide() {
    const sheet = document.querySelector(".sheet");
    if (!sheet) return;
    sheet.style.fontSize = "";
    for (let size = 95; size >= 20 && sheet.scrollHeight > sheet.clientHeight + 1; size -= 5) sheet.style.fontSize = `${size}%`;
  }
  addEventListener("resize", fitTheSlide);

  function update() {
    if (document.getElementById("wall")) return location.reload(); // free play has its own style sheets
    fitTheSlide();
    startAtTheTop();
    showAnswerAsStored();
  }
  addEventListener("morphed", update);
  update();
})();
