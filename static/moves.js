// Sending a form that has `data-swap`, or following such a link, without loading a page.
// Everything works without this. Needs rest.js, morph.js, network.js and reveal.js.
"use strict";

const Moves = (() => {
  const waiting = []; // the press in hand, and behind it any taps that stack more chips
  let begun = 0;

  // Follow redirects within this page. For another page, load it, and give null.
  async function replyTo({ url, body }) {
    let reply = await Network.untilAnswered(url, body);
    let address = body ? null : url;
    while (reply.location) {
      address = new URL(reply.location, location.href);
      if (address.pathname !== location.pathname) return location.assign(address), null;
      reply = await Network.untilAnswered(address);
    }
    try {
      if (address) history.replaceState(null, "", address);
    } catch {} // Safari refuses when this is called often, and the address is only a nicety
    return reply;
  }

  function show(fresh, pressed) {
    // Whatever grows or shrinks above it, the place that was pressed stays under the finger.
    const place = pressed.closest("[id]");
    const top = place?.getBoundingClientRect().top;
    Morph.update(document.getElementById("main"), fresh);
    if (place?.isConnected) scrollBy(0, place.getBoundingClientRect().top - top);

    const isTyping = document.activeElement.matches("input:not([type])");
    const wanted = document.querySelector("[aria-invalid], [data-wants-focus]");
    const usual = pressed.isConnected ? pressed : document.getElementById("main-button");
    (wanted ?? (isTyping ? null : usual))?.focus({ preventScroll: true });
  }

  // The class page is the remote during a lesson, with style sheets of its own.
  const isAnotherPage = (fresh) => fresh.querySelector("[data-poll]")?.id !== document.querySelector("[data-poll]")?.id;

  async function send(press) {
    // A tap that waited follows on from the one before it. The request never changes after this.
    const version = document.querySelector("[name=version]");
    if (press.hasWaited && version) press.body.set("version", version.value);
    const reply = await replyTo(press);
    // A corrected answer is waiting, so the reply to the first would only undo what was typed.
    if (reply && waiting[1]?.pressed.form?.hasAttribute("data-corrects")) return true;
    if (reply?.main && isAnotherPage(reply.main)) return location.reload(), false;
    if (reply?.main) await Reveal.play(reply.main, () => show(reply.main, press.pressed));
    else if (reply) Network.say(`That press was not accepted (error ${reply.status}). Please reload the page.`);
    return Boolean(reply?.main) && !document.querySelector("[role=alert]");
  }

  async function enqueue(url, body, pressed) {
    if (pressed.form?.hasAttribute("data-corrects")) {
      waiting.splice(1); // only the latest correction matters
      if (String(waiting[0]?.body) === String(body)) return;
    }
    waiting.push({ url, body, pressed, hasWaited: waiting.length > 0 });
    if (waiting.length > 1) return;
    const main = document.getElementById("main");
    Rest.hold(true);
    try {
      do {
        begun += 1;
        main.setAttribute("aria-busy", "true");
      } while ((await send(waiting[0])) && waiting.shift() && waiting.length);
      const dropped = waiting.length - 1;
      if (dropped > 0) Network.say(`The ${dropped > 1 ? `${dropped} taps after that one were` : "tap after that one was"} not placed.`);
    } catch (error) {
      location.assign(location.pathname); // show what the server has, and send nothing again
      throw error;
    } finally {
      waiting.length = 0;
      main.removeAttribute("aria-busy");
      Rest.hold(false);
    }
  }

  addEventListener("submit", (event) => {
    const { target: form, submitter } = event;
    if (!form.hasAttribute("data-swap") || !submitter) return;
    event.preventDefault();
    const body = new URLSearchParams(new FormData(form)); // now, while this chip is the chosen one
    if (submitter.name) body.set(submitter.name, submitter.value);
    enqueue(form.action, body, submitter);
  });

  addEventListener("click", (event) => {
    const link = event.target.closest("a[data-swap]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (!waiting.length) enqueue(link.href, undefined, link);
  });

  return { isBusy: () => waiting.length > 0, begun: () => begun };
})();
