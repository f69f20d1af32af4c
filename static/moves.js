// Sending a form that has `data-swap`, or following such a link, without loading a page.
// Everything works without this.
"use strict";

const Moves = (() => {
  void [Rest, Morph, Network, Reveal]; // stop here if one of these did not run

  const waiting = []; // the press in hand, and behind it any taps that stack more chips
  let findNext = null; // finds another button that was pressed meanwhile
  let hasThrown = false;
  let begun = 0;

  // Follow redirects within this page. For another page, load it, and give null.
  async function replyTo({ url, body, pressed }) {
    let reply = await Network.untilAnswered(url, body);
    // After a game's move, what its address had filled in, such as ?wager=500, is out of date.
    let address = !body || (location.search && pressed.closest("[data-keys]")) ? url : null;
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
    Reveal.expect();
    const reply = await replyTo(press);
    // A corrected answer is waiting, so the reply to the first would only undo what was typed.
    if (reply && waiting[1]?.pressed.form?.hasAttribute("data-corrects")) return true;
    if (reply?.main && isAnotherPage(reply.main)) return location.reload(), false;
    if (reply?.main) hasThrown = await Reveal.play(reply.main, () => show(reply.main, press.pressed));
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
    let wentThrough = false;
    Rest.hold((control) => control.matches("[data-swap] button:not([data-any-time])") && !canStack(control));
    try {
      do {
        begun += 1;
        main.setAttribute("aria-busy", "true");
        wentThrough = await send(waiting[0]);
      } while (wentThrough && waiting.shift() && waiting.length);
      const dropped = waiting.length - 1;
      if (dropped > 0) Network.say(`The ${dropped > 1 ? `${dropped} taps after that one were` : "tap after that one was"} not placed.`);
    } catch (error) {
      location.assign(location.pathname); // show what the server has, and send nothing again
      throw error;
    } finally {
      waiting.length = 0;
      main.removeAttribute("aria-busy");
      Rest.hold(() => false);
      pressNext(wentThrough);
    }
  }

  const canStack = (button) => !findNext && [button, waiting[0]?.pressed].every((each) => each?.hasAttribute("data-stacks"));

  // While a move is in hand, a press skips its reveal, and waits for its page.
  function pressWhenReady(find) {
    if (!waiting.length) return;
    findNext = findNext ?? find;
    Reveal.skip();
  }

  // That press is made unless it would act on totals that nobody had seen. `data-any-time` marks a
  // button that acts on none.
  function pressNext(wentThrough) {
    const button = findNext?.();
    findNext = null;
    if (wentThrough && button && (!hasThrown || button.hasAttribute("data-any-time"))) button.click();
  }

  addEventListener("click", (event) => {
    if (!waiting.length) return;
    Reveal.skip();
    const button = event.target.closest("form button");
    if (!button || event.defaultPrevented || canStack(button)) return;
    event.preventDefault();
    Rest.notMade();
    const label = Rest.labelOf(button);
    // Pressing the same button again is impatience, and asks for no second move.
    if (button !== waiting[0].pressed) pressWhenReady(() => button.isConnected && Rest.labelOf(button) === label && button);
  }, true);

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

  return { isBusy: () => waiting.length > 0, begun: () => begun, pressWhenReady };
})();
