// Optional polish: moves without a page load, keys, and pages that refresh themselves.
// Everything works without it, and the server draws every page either way.
"use strict";

const DOUBLE_TAP_MS = 350;
const TIMEOUT_MS = 20000;
let busy = false;
let swaps = 0;
const waitingBets = [];
let tappedAt = -Infinity;

// Change `old` to match `fresh` in place, so that focus, open panels and live regions survive.
function morph(old, fresh) {
  if (old.nodeName !== fresh.nodeName || old.dataset?.key !== fresh.dataset?.key) {
    old.replaceWith(fresh);
  } else if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
  } else if (!old.isEqualNode(fresh)) {
    for (const name of old.getAttributeNames()) {
      if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
    }
    for (const { name, value } of fresh.attributes) {
      if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    }
    const olds = [...old.childNodes];
    const freshes = [...fresh.childNodes];
    freshes.forEach((node, at) => (olds[at] ? morph(olds[at], node) : old.append(node)));
    olds.slice(freshes.length).forEach((node) => node.remove());
  }
}

async function load(url, options) {
  const response = await fetch(url, { ...options, signal: AbortSignal.timeout?.(TIMEOUT_MS) });
  return [response, new DOMParser().parseFromString(await response.text(), "text/html")];
}

// Fetch the next page and show it. If it cannot be fetched, `plainly` does it the ordinary way.
async function swap(url, options, pressed, plainly) {
  busy = true;
  swaps += 1;
  const wanted = pressed.id ? `#${CSS.escape(pressed.id)}` : `button[value="${CSS.escape(pressed.value)}"]`;
  document.querySelector("main").setAttribute("aria-busy", "true");
  try {
    const [response, page] = await load(url, options);
    if (!page.querySelector("main")) return plainly();
    if (new URL(response.url).pathname !== location.pathname) return location.assign(response.url);
    morph(document.querySelector("main"), page.querySelector("main"));
    document.querySelectorAll("main input:not([type])").forEach((box) => (box.value = box.defaultValue));
    document.title = page.title;
    history.replaceState(null, "", response.url);
    const focus = ["[aria-invalid]", "#offer", wanted, "main [autofocus]", "main .main"];
    focus.map((each) => document.querySelector(each)).find(Boolean)?.focus({ preventScroll: true });
  } catch {
    plainly(); // safe, because the server counts a repeated move only once
  } finally {
    busy = false;
    document.querySelector("main").removeAttribute("aria-busy");
    restMainButtons();
    if (document.querySelector("[role=alert]")) waitingBets.length = 0;
    if (waitingBets.length) document.getElementById(waitingBets.shift())?.click();
  }
}

// A quick server can put the next button under a finger before the second half of a double tap.
function restMainButtons() {
  const left = tappedAt + DOUBLE_TAP_MS - performance.now();
  if (left <= 0) return;
  const buttons = document.querySelectorAll(".controls button, .actions button");
  buttons.forEach((button) => button.setAttribute("aria-disabled", "true"));
  setTimeout(() => buttons.forEach((button) => button.removeAttribute("aria-disabled")), left);
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!form.hasAttribute("data-swap") || !submitter) return;
  event.preventDefault();
  // Tapping a spot again stacks another chip, so on a slow network those taps wait their turn.
  if (busy && submitter.name === "bet") waitingBets.push(submitter.id);
  if (busy) return;
  const body = new URLSearchParams(new FormData(form));
  body.set(submitter.name, submitter.value);
  swap(form.action, { method: "POST", body }, submitter, () => {
    const { name, value } = submitter;
    form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
    form.submit();
  });
});

document.addEventListener("click", (event) => {
  const target = event.target.closest("a, button, input");
  if (!target || event.ctrlKey || event.metaKey) return;
  if (target.matches(".controls button, .actions button") && event.detail) {
    if (target.hasAttribute("aria-disabled")) event.preventDefault();
    else if (!busy) tappedAt = performance.now();
  } else if (target.matches("[data-fill]")) {
    event.preventDefault();
    document.querySelector("[name=wager]").value = target.dataset.fill;
  } else if (target.matches("[name=chip]")) {
    target.form.elements.stake.value = "";
  } else if (target.matches("a[data-swap]")) {
    event.preventDefault();
    if (!busy) swap(target.href, {}, target, () => location.assign(target.href));
  }
});

// Letter keys work only while a game's button has the focus, so they never get in the way.
document.addEventListener("keydown", (event) => {
  if (!event.target.matches("[data-swap] button") || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.repeat && event.key !== "Tab") return event.preventDefault();
  document.querySelector(`[data-key-press="${CSS.escape(event.key.toLowerCase())}"]`)?.click();
});

// Refresh the part of the page that asks for it, every so many seconds.
async function poll() {
  const part = document.querySelector("[data-poll]");
  const before = swaps;
  if (part && !busy && !document.hidden) {
    try {
      const [response, page] = await load(location.href);
      const fresh = page.getElementById(part.id);
      if (response.status >= 500) throw new Error(response.statusText);
      if (!fresh) return location.reload(); // signed out, or the class is gone
      if (swaps === before) morph(part, fresh);
    } catch {
      part.setAttribute("data-offline", "");
    }
  }
  schedulePoll();
}

function schedulePoll() {
  setTimeout(poll, 1000 * (document.querySelector("[data-poll]")?.dataset.poll ?? 3));
}
schedulePoll();
