// Asks before a page of the lesson editor is left with typing that has not been saved.
"use strict";

(() => {
  const form = document.querySelector("[data-typing]");
  if (!form) return;
  let isUnsaved = form.dataset.typing === "unsaved";
  form.addEventListener("input", () => (isUnsaved = true));
  form.addEventListener("submit", () => (isUnsaved = false));
  addEventListener("beforeunload", (event) => isUnsaved && event.preventDefault());
})();
