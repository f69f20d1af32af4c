// Changing part of the page to match a fresh copy, in place, so that the focus, open panels, live
// regions and whatever has been typed or chosen all survive.
"use strict";

const morph = (() => {
  // An element with an id only ever becomes the one with the same id, so no button turns into another.
  function counterpart(fresh, first, freshIds) {
    if (fresh.nodeType !== Node.ELEMENT_NODE) return first?.nodeName === fresh.nodeName ? first : null;
    for (let old = first; old; old = old.nextSibling) {
      if (old.nodeName === fresh.nodeName && old.id === fresh.id) return old;
      if (!fresh.id && freshIds.has(old.id)) return null;
    }
    return null;
  }

  function matchChildren(parent, freshParent) {
    const freshIds = new Set([...freshParent.children].map((child) => child.id).filter(Boolean));
    let next = parent.firstChild;
    const removeUpTo = (end) => {
      for (let old = next; old !== end; old = next) {
        next = old.nextSibling;
        old.remove();
      }
    };
    for (const fresh of [...freshParent.childNodes]) {
      const old = counterpart(fresh, next, freshIds);
      if (old) {
        removeUpTo(old);
        next = old.nextSibling;
        match(old, fresh);
      } else {
        parent.insertBefore(fresh, next);
      }
    }
    removeUpTo(null);
  }

  function match(old, fresh) {
    if (old.nodeType !== Node.ELEMENT_NODE) {
      if (old.data !== fresh.data) old.data = fresh.data;
    } else if (!old.isEqualNode(fresh) && !fresh.hasAttribute("data-unchanged")) {
      for (const name of old.getAttributeNames()) {
        if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
      }
      for (const { name, value } of fresh.attributes) {
        if (old.getAttribute(name) !== value) old.setAttribute(name, value);
      }
      matchChildren(old, fresh);
    }
  }

  return (old, fresh) => {
    const controls = [...old.querySelectorAll("input:not([type=hidden]), select")];
    const chosen = controls.map(({ name, value, checked }) => ({ name, value, checked }));
    match(old, fresh);
    controls.forEach((control, at) => {
      const { name, value, checked } = chosen[at];
      if (control.name !== name) return;
      if (control.value !== value) control.value = value;
      if (control.checked !== checked) control.checked = checked;
    });
    dispatchEvent(new Event("morphed"));
  };
})();
