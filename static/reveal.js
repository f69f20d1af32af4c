// Pacing a move that the server has already decided and stored. Its cues, from
// views/playing/reveal.py, are played on the old page. They end as the last total shows.
"use strict";

const Reveal = (() => {
  void [Morph, Preferences, Sound]; // stop here if one of these did not run

  const DONE_BY_MS = 820; // after the press, so that a press each second always finds its totals
  const SHORTEST_MS = 150; // however late the reply was
  const FLIGHT_MS = 420;
  const root = document.documentElement;
  let pressedAt = 0;
  let isSkipped = false;
  let finish = null;

  const dice = (faces) => faces.map((face) => `<svg viewBox="0 0 60 60"><use href="#d${face}"/></svg>`).join("");
  const ACTIONS = {
    text: (element, text) => (element.textContent = text),
    set: (element, name, value) => element.setAttribute(name, value),
    tumble(element, ...faces) {
      element.innerHTML = dice(faces);
      element.className = "thrown tumbling";
      Sound.play("dice");
    },
    add(element, ...faces) {
      element.insertAdjacentHTML("beforeend", `<span class="throw tumbling">${dice(faces)}</span>`);
      Sound.play("dice");
    },
  };

  function isInstant() {
    return isSkipped || Preferences.isOn("quick") || matchMedia("(prefers-reduced-motion: reduce)").matches;
  }

  function playCues({ cues, tumble, end }) {
    const scale = Math.min(1, Math.max(pressedAt + DONE_BY_MS - Date.now(), SHORTEST_MS) / end);
    return new Promise((resolve) => {
      const timers = cues.map(([at, action, id, ...values]) =>
        setTimeout(() => {
          const element = document.getElementById(id);
          Morph.forget(element);
          if (element) ACTIONS[action](element, ...values);
        }, at * scale),
      );
      finish = () => {
        timers.forEach(clearTimeout);
        root.classList.remove("revealing");
        finish = null;
        resolve();
      };
      timers.push(setTimeout(finish, end * scale));
      root.style.setProperty("--tumble", `${tumble * scale}ms`);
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

  // A move is being sent. Its reveal is timed from now.
  function expect() {
    pressedAt = Date.now();
    isSkipped = false;
  }

  // Go straight to the totals, now or as soon as the reply comes.
  function skip() {
    isSkipped = true;
    finish?.();
  }

  // Play the cues that came with `fresh`, and then call `show` to put it on the page. Gives whether
  // there were any, which means that the totals have changed.
  async function play(fresh, show) {
    const game = fresh.querySelector("[data-reveal]");
    if (!game) return show(), false;
    const { reveal, mood } = game.dataset;
    delete game.dataset.reveal;
    if (isInstant()) Sound.play(mood ? "" : "dice");
    else await playCues(JSON.parse(reveal));
    show();
    Sound.play(mood);
    if (!isInstant()) flyChips();
    return true;
  }

  return { expect, play, skip };
})();
