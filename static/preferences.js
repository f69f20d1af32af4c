// The switches for quick play and sound, which this browser remembers until New player.
"use strict";

const Preferences = (() => {
  const KEY = "dicehall-preferences";
  let chosen = {};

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

  addEventListener("change", ({ target }) => {
    if (!target.dataset.preference) return;
    chosen[target.dataset.preference] = target.checked;
    withStorage((storage) => storage.setItem(KEY, JSON.stringify(chosen)));
  });
  addEventListener("submit", ({ target }) => {
    if (target.hasAttribute("data-forgets-preferences")) withStorage((storage) => storage.removeItem(KEY));
  });
  addEventListener("morphed", show);

  withStorage((storage) => (chosen = { ...JSON.parse(storage.getItem(KEY)) }));
  document.documentElement.classList.add("scripted");
  show();

  // A page that has no such switch, because the teacher has turned sound off, counts as off.
  return { isOn: (name) => Boolean(chosen[name] && document.querySelector(`[data-preference=${name}]`)) };
})();
