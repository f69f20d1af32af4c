// Letter keys, and chips that fill in an amount.
"use strict";

(() => {
  void [Moves]; // stop here if it did not run

  // In a field a letter is typed, unless it is the field's `data-sent-by`.
  addEventListener("keydown", (event) => {
    const key = String(event.key).toLowerCase();
    const isTyping = event.target.matches("input:not([type=checkbox]):not([type=radio]), select, textarea");
    if (!/^[a-z]$/.test(key) || (isTyping && event.target.dataset.sentBy !== key)) return;
    if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    const find = () => document.querySelector(`[data-key-press="${key}"]`);
    if (!find()) return Moves.pressWhenReady(find); // its button may come with the move in hand
    event.preventDefault();
    if (isTyping) find().focus(); // so that the next letter is a key too
    find().click();
  });

  // A chip puts its `data-with` into the field whose id is its `data-fills`.
  addEventListener("click", (event) => {
    const chip = event.target.closest("[data-fills]");
    if (!chip || event.ctrlKey || event.metaKey) return;
    if (chip.matches("a")) event.preventDefault();
    document.getElementById(chip.dataset.fills).value = chip.dataset.with;
  });

  document.documentElement.classList.add("scripted");
})();
