// Rewrites the server's times in the reader's own time zone. The other half is `moment` in
// views/shared/wording.py.
"use strict";

(() => {
  const SHORT = { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" };
  const STYLES = { day: { day: "numeric", month: "short", year: "numeric" }, short: SHORT };
  const DUE = { weekday: "short", ...SHORT, timeZoneName: "short" };

  function showLocalTimes() {
    for (const time of document.querySelectorAll("time[data-moment]")) {
      const local = new Date(1000 * time.dataset.moment).toLocaleString(undefined, STYLES[time.dataset.style] ?? DUE);
      if (time.textContent !== local) time.textContent = local;
    }
  }
  addEventListener("morphed", showLocalTimes);
  showLocalTimes();
})();
