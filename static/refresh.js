// Keeping a page true to what the server has.
"use strict";

(() => {
  void [Moves]; // stop here if it did not run

  const IDLE_SECONDS = 3; // between looks for a part that wants refreshing
  const TIMEOUT_MS = 20000;

  // The part that has `data-poll` is refreshed every so many seconds.
  async function refresh(part) {
    const movesBefore = Moves.begun();
    const reply = await Network.quietly(location.href, "poll", TIMEOUT_MS);
    if (Moves.begun() !== movesBefore) return;
    if (!reply?.location && !reply?.main) return Network.say("Reconnecting…");
    const fresh = reply.main?.querySelector(`#${part.id}`);
    if (!fresh) return loadAfresh(reply.location); // signed out, or the page is now another
    Network.say("");
    Morph.update(part, fresh);
  }

  function loadAfresh(address) {
    if (address) location.replace(address);
    else location.reload();
  }

  async function poll() {
    const part = document.querySelector("[data-poll]");
    if (part && !Moves.isBusy() && !document.hidden) await refresh(part);
    schedule();
  }

  function schedule() {
    setTimeout(poll, 1000 * (document.querySelector("[data-poll]")?.dataset.poll ?? IDLE_SECONDS));
  }
  schedule();
  document.documentElement.classList.add("refreshing");

  // WebKit keeps pages for Back in spite of `no-store`, and this one may be the last person's.
  addEventListener("pagehide", (event) => (document.body.hidden = event.persisted));
  addEventListener("pageshow", (event) => event.persisted && location.reload());
})();
