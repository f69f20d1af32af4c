// Letter keys, and chips that fill in an amount.
"use strict";

// Keys work only while the focus is in a game, and never while typing.
addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("input:not([type]), select");
  if (isTyping || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const game = event.target.closest("[data-keys], form[data-swap]");
  game?.querySelector(`[data-key-press="${CSS.escape(event.key.toLowerCase())}"]`)?.click();
});

// A chip puts its `data-with` into the field whose id is its `data-fills`.
addEventListener("click", (event) => {
  const chip = event.target.closest("[data-fills]");
  if (!chip || event.ctrlKey || event.metaKey) return;
  if (chip.matches("a")) event.preventDefault();
  document.getElementById(chip.dataset.fills).value = chip.dataset.with;
});
