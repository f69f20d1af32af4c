// Fetching pages over a network that comes and goes. The other half is views/shared/swaps.py.
"use strict";

const Network = (() => {
  const RETRY_MS = 3000;
  const MAX_ATTEMPTS_OPEN = 4; // a browser has six connections to a site
  const WORTH_RETRYING = [502, 503, 504];
  const WIFI_SIGN_IN = "Reconnecting… The Wi-Fi may want you to sign in. Your press will then go through.";

  function say(text) {
    const line = document.getElementById("connection");
    if (line.textContent !== text) line.textContent = text;
  }

  // Gives the reply's status, and its page or the address to go to. `why` is "press", "poll" or "follow".
  async function once(url, body, why, signal) {
    const method = body ? "POST" : "GET";
    const response = await fetch(url, { method, body, signal, headers: { "Dicehall-Swap": why } });
    if (WORTH_RETRYING.includes(response.status)) throw new Error(response.statusText);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const main = page.querySelector("main#main[data-static]");
    if (!main && [200, 511].includes(response.status)) throw new Error(WIFI_SIGN_IN); // not our page
    // After an upgrade the reply needs styles and scripts that this page lacks, so load it afresh.
    const isNewRelease = main && main.dataset.static !== document.getElementById("main").dataset.static;
    if (isNewRelease) return new Promise(() => location.reload());
    return {
      status: response.status,
      location: response.headers.get("Dicehall-Location"),
      step: response.headers.get("Dicehall-Step"),
      page,
      main,
    };
  }

  // One try at a page that nobody asked for. It gives null if there is no answer.
  async function quietly(url, why, timeoutMs) {
    const controller = new AbortController();
    const timer = setTimeout(() => controller.abort(), timeoutMs);
    const reply = await once(url, undefined, why, controller.signal).catch(() => null);
    clearTimeout(timer);
    return reply && reply.status < 500 ? reply : null;
  }

  // Send the same request until it is answered. That is safe, because the server counts it once.
  // Earlier attempts stay open, since a slow network cannot be told from a dead one.
  function untilAnswered(url, body) {
    return new Promise((resolve) => {
      const attempts = [];
      let timer = null;
      let isAnswered = false;
      let message = "Reconnecting… Your press will go through by itself.";

      function reconnecting(error) {
        if (error?.message === WIFI_SIGN_IN) message = WIFI_SIGN_IN;
        if (!isAnswered) say(message);
      }

      function answered(reply) {
        if (isAnswered) return;
        isAnswered = true;
        clearTimeout(timer);
        removeEventListener("online", attempt);
        attempts.forEach((each) => each.abort());
        say("");
        resolve(reply);
      }

      function attempt() {
        clearTimeout(timer);
        timer = setTimeout(() => (reconnecting(), attempt()), RETRY_MS);
        if (attempts.length >= MAX_ATTEMPTS_OPEN) attempts.splice(1, 1)[0].abort();
        const controller = new AbortController();
        attempts.push(controller);
        once(url, body, "press", controller.signal).then(answered, reconnecting);
      }

      addEventListener("online", attempt);
      attempt();
    });
  }

  return { quietly, untilAnswered, say };
})();
