// What this browser remembers for the person at it: the switches for quick play and sound.
"use strict";

const Preferences = (() => {
  const { player, site } = document.body.dataset; // `player` changes when somebody else takes over
  const KEY = `dicehall-preferences ${site}`;
  let chosen = { player };

  function withStorage(use) {
    try {
      use(localStorage);
    } catch {} // storage is blocked, so a switch lasts for this page only
  }

  function show() {
    for (const box of document.querySelectorAll("[data-preference]")) {
      box.checked = Boolean(chosen[box.dataset.preference]);
    }
  }

  const save = () => withStorage((storage) => storage.setItem(KEY, JSON.stringify(chosen)));

  addEventListener("change", ({ target }) => {
    if (!target.dataset.preference) return;
    chosen[target.dataset.preference] = target.checked;
    save();
  });
  addEventListener("morphed", show);

  // Another tab has changed something. If it is the player, this tab is showing the last one.
  addEventListener("storage", ({ key, newValue }) => {
    if (key !== KEY || !newValue) return;
    chosen = JSON.parse(newValue);
    if (chosen.player !== player && document.getElementById("player-name")) location.reload();
    show();
  });

  withStorage((storage) => {
    const stored = JSON.parse(storage.getItem(KEY));
    if (stored?.player === player) chosen = stored;
  });
  save();
  show();

  // A page that has no such switch, because the teacher has turned sound off, counts as off.
  return { isOn: (name) => Boolean(chosen[name] && document.querySelector(`[data-preference=${name}]`)) };
})();
