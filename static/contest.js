// Painting the strategy grid by dragging, moving about it with the arrow keys, and keeping what is
// painted until it is sent. Without this the grid is plain checkboxes, and works all the same.
"use strict";

(() => {
  const DRAFT = "dicehall-strategy"; // in sessionStorage
  const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
  const STRIDE_PX = 8; // a quick stroke reports few points, so look between them
  let stroke = null; // while a finger or the mouse is down: what it paints, and where it last was
  let tabStop = 0;

  const painter = () => document.querySelector("[data-painter]");
  const boxes = () => [...(painter()?.querySelectorAll("[name=roll]") ?? [])];
  const boxIn = (element) => element?.closest("[data-painter] td")?.querySelector("input");

  // `data-painter` names the seat, the run and the entry that the server has. A draft that was
  // begun on anything else is someone else's, or out of date.
  function keepDraft() {
    const draft = { on: painter().dataset.painter, rolls: boxes().map((box) => box.checked) };
    try {
      sessionStorage.setItem(DRAFT, JSON.stringify(draft));
    } catch {} // storage is blocked, so only a reload loses the painting
    painter().querySelector("[name=answer]").value = ""; // a pasted code would win over the grid
    sayIfUnsent();
  }

  function readDraft() {
    try {
      const draft = JSON.parse(sessionStorage.getItem(DRAFT));
      return draft.on === painter().dataset.painter ? draft.rolls : null;
    } catch {
      return null;
    }
  }

  function sayIfUnsent() {
    const isChanged = boxes().some((box) => box.checked !== box.defaultChecked);
    painter().classList.toggle("unsent", isChanged);
  }

  let shown = null;
  function restore() {
    const on = painter()?.dataset.painter;
    const draft = on && readDraft();
    boxes().forEach((box, at) => {
      if (draft || on !== shown) box.checked = draft ? draft[at] : box.defaultChecked;
      box.tabIndex = at === tabStop ? 0 : -1;
    });
    shown = on;
    if (on) sayIfUnsent();
  }

  function paintUpTo(x, y) {
    const strides = Math.ceil(Math.hypot(x - stroke.x, y - stroke.y) / STRIDE_PX) || 1;
    for (let stride = 1; stride <= strides; stride++) {
      const between = (from, to) => from + ((to - from) * stride) / strides;
      const box = boxIn(document.elementFromPoint(between(stroke.x, x), between(stroke.y, y)));
      if (box) box.checked = stroke.rolls;
    }
    Object.assign(stroke, { x, y });
    keepDraft();
  }

  addEventListener("pointerdown", (event) => {
    const box = boxIn(event.target);
    if (!box || event.button) return;
    stroke = { rolls: !box.checked, x: event.clientX, y: event.clientY };
    paintUpTo(event.clientX, event.clientY);
  });
  addEventListener("pointermove", (event) => stroke && painter() && paintUpTo(event.clientX, event.clientY));
  for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => (stroke = null));

  // The stylesheet keeps the pointer off the checkboxes, so this is the keyboard or a screen reader.
  addEventListener("change", (event) => boxIn(event.target) && keepDraft());

  addEventListener("click", (event) => {
    const start = event.target.closest("[data-stay-at]");
    if (!start) return;
    event.preventDefault();
    for (const box of boxes()) box.checked = Number(box.dataset.you) < Number(start.dataset.stayAt);
    keepDraft();
  });

  addEventListener("keydown", (event) => {
    if (!ARROWS[event.key] || !boxIn(event.target)) return;
    event.preventDefault();
    const [down, across] = ARROWS[event.key];
    const cell = event.target.closest("td");
    const row = cell.closest("table").rows[cell.parentElement.rowIndex + down];
    const box = boxIn(row?.cells[cell.cellIndex + across]);
    if (!box) return;
    tabStop = boxes().indexOf(box);
    restore();
    box.focus();
  });

  document.documentElement.classList.add("can-paint");
  addEventListener("morphed", restore);
  restore();
})();
