// Pacing a move that the server has already decided and stored. Its cues, from
// views/playing/reveal.py, are played on the old page. Needs rest.js, morph.js, preferences.js and sound.js.
"use strict";

const Reveal = (() => {
  const FLIGHT_MS = 420;
  const LONG_MS = 1500;
  const LATE_SKIP_MS = 300; // so that a skip which just misses a long reveal makes no move either
  const root = document.documentElement;
  let skip = null;

  const ACTIONS = {
    text: (element, text) => (element.textContent = text),
    set: (element, name, value) => element.setAttribute(name, value),
    tumble(element, ...faces) {
      element.innerHTML = faces.map((face) => `<svg viewBox="0 0 60 60"><use href="#d${face}"/></svg>`).join("");
      element.classList.remove("waiting");
      Sound.play("dice");
    },
  };

  function isInstant() {
    return Preferences.isOn("quick") || matchMedia("(prefers-reduced-motion: reduce)").matches;
  }

  // Resolves to whether it ran to its end, and was not skipped.
  function playCues({ cues, tumble, end }) {
    return new Promise((resolve) => {
      const timers = cues.map(([at, action, id, ...values]) =>
        setTimeout(() => {
          const element = document.getElementById(id);
          Morph.forget(element);
          if (element) ACTIONS[action](element, ...values);
        }, at),
      );
      const finish = (wasWatched) => {
        timers.forEach(clearTimeout);
        root.classList.remove("revealing");
        skip = null;
        resolve(wasWatched);
      };
      timers.push(setTimeout(finish, end, true));
      skip = () => finish(false);
      root.style.setProperty("--tumble", `${tumble}ms`);
      root.classList.add("revealing");
    });
  }

  // Chips travel from the element named by `data-fly-from`, or to the one named by `data-fly-to`.
  function flyChips() {
    const middle = (element) => {
      const box = element.getBoundingClientRect();
      return [box.x + box.width / 2, box.y + box.height / 2];
    };
    document.querySelectorAll("[data-fly-from], [data-fly-to]").forEach((chip, order) => {
      const { flyFrom, flyTo } = chip.dataset;
      const [[x, y], [farX, farY]] = [middle(chip), middle(document.getElementById(flyFrom ?? flyTo))];
      const path = [{ opacity: 1, transform: `translate(${farX - x}px, ${farY - y}px)` }, { opacity: 1, transform: "none" }];
      chip.animate?.(flyTo ? path.reverse() : path, { duration: FLIGHT_MS, delay: 60 * order, easing: "ease-in-out" });
    });
  }

  // Play the cues that came with `fresh`, if any did, and then call `show` to put it on the page.
  async function play(fresh, show) {
    const game = fresh.querySelector("[data-reveal]");
    if (!game) return show();
    const { reveal, mood } = game.dataset;
    delete game.dataset.reveal;
    const cues = JSON.parse(reveal);
    const wasWatched = !isInstant() && (await playCues(cues));
    if (wasWatched && cues.end > LONG_MS) Rest.begin(LATE_SKIP_MS);
    show();
    Sound.play(mood ?? (isInstant() ? "dice" : ""));
    if (wasWatched) flyChips();
  }

  // A press during a reveal skips to its end. The buttons then rest, so it makes no move.
  function onPress(event) {
    if (!skip || event.repeat || ["Tab", "Shift", "Control", "Alt", "Meta"].includes(event.key)) return;
    Rest.begin();
    skip();
  }
  addEventListener("pointerdown", onPress, true);
  addEventListener("click", onPress, true); // a screen reader's press has no pointer
  addEventListener("keydown", onPress, true);

  return { play };
})();
