// Next answers at once. This then has the simulated students finish, while the projector shows it.
"use strict";

(() => {
  // The projector's link to the class page would otherwise open this page inside itself.
  if (top !== self) return top.location.replace(location.href);

  let askedAt = null;

  function keepWorking() {
    const form = document.querySelector("[data-working]");
    if (!form) return (askedAt = null);
    if (form.dataset.working === askedAt) return;
    askedAt = form.dataset.working;
    const body = new URLSearchParams(new FormData(form));
    fetch(form.action, { method: "POST", body, redirect: "manual" }).catch(() => (askedAt = null));
  }

  addEventListener("morphed", keepWorking);
  keepWorking();
})();
