// A presenter's keys, times in the reader's own zone, and answers that were typed but not sent.
"use strict";

(() => {
  const KEYS = { PageDown: "next", ArrowRight: "next", PageUp: "back", ArrowLeft: "back" };
  const SLIDE_KEYS = { ...KEYS, ArrowDown: "next", ArrowUp: "back" }; // elsewhere these scroll
  const DRAFT = "dicehall-draft"; // in sessionStorage

  addEventListener("keydown", (event) => {
    const isModified = event.ctrlKey || event.metaKey || event.altKey || event.shiftKey;
    if (isModified || event.target.closest("input, select, textarea, .scroll")) return;
    const keys = document.querySelector(".slide") ? SLIDE_KEYS : KEYS;
    const button = document.getElementById(keys[event.key]);
    if (!button) return;
    event.preventDefault();
    if (!event.repeat) button.click();
  });

  function showLocalTimes() {
    const parts = { weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit", timeZoneName: "short" };
    for (const time of document.querySelectorAll("time[data-moment]")) {
      const local = new Date(1000 * time.dataset.moment).toLocaleString(undefined, parts);
      if (time.textContent !== local) time.textContent = local;
    }
  }

  // The offset is the one on the due date, which may be across a change of the clocks.
  addEventListener("submit", ({ target: { elements } }) => {
    if (elements.due?.value) elements.utc_offset.value = -new Date(elements.due.value).getTimezoneOffset();
  }, true);

  // Enter would press the form's first button, which starts a lesson in class.
  addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.target.id !== "due") return;
    event.preventDefault();
    document.getElementById("set-homework").click();
  });

  function withStorage(use) {
    try {
      use(sessionStorage);
    } catch {} // storage is blocked, so drafts are not kept
  }

  addEventListener("input", ({ target }) => {
    if (!target.hasAttribute("data-draft")) return;
    const { id, dataset } = target.closest("[data-seat]");
    const draft = { step: id, seat: dataset.seat, text: target.value };
    withStorage((storage) => storage.setItem(DRAFT, JSON.stringify(draft)));
  });

  // From here on the server has the text, and quotes it if it came too late.
  addEventListener("submit", ({ target }) => {
    if (target.id === "answering") withStorage((storage) => storage.removeItem(DRAFT));
  });

  // Put a draft back in its field, or quote it if the class has moved on.
  function handBackDraft(storage) {
    const [draft, page] = [JSON.parse(storage.getItem(DRAFT)), document.querySelector("[data-seat]")];
    if (!draft || !page) return;
    const field = page.querySelector("[data-draft]");
    const isOwn = draft.seat === page.dataset.seat;
    if (isOwn && draft.step === page.id && field) {
      if (field.value !== draft.text) field.value = draft.text;
      return;
    }
    storage.removeItem(DRAFT);
    if (!isOwn || !draft.text.trim()) return;
    const note = document.getElementById("draft");
    note.textContent = `The question closed before you sent this: “${draft.text}”`;
    note.hidden = false;
  }

  // Another lesson, or the projector's free play, needs style sheets that this page has not loaded.
  const lessonOnShow = () => document.querySelector("[data-lesson]")?.dataset.lesson;
  const loadedFor = lessonOnShow();
  const needsOtherSheets = () => document.getElementById("wall") || (lessonOnShow() ?? loadedFor) !== loadedFor;

  function update() {
    if (needsOtherSheets()) return location.reload();
    showLocalTimes();
    withStorage(handBackDraft);
  }
  addEventListener("morphed", update);
  update();
})();
