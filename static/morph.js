// Changing part of the page to match a fresh copy, in place, so that the focus, open panels, live
// regions, whatever has been typed or chosen, and the browser's translation all survive.
"use strict";

const Morph = (() => {
  // For each element on the page, its `copy` as the server sent it, and its own `children` then.
  // Comparing copies shows what the server changed, whatever a translator has done to the page.
  const served = new WeakMap();

  function remember(element, copy) {
    const children = [...element.children];
    served.set(element, { copy, children });
    children.forEach((child, at) => remember(child, copy.children[at]));
  }

  // For an element that a script has changed, and that the next morph must put right.
  function forget(element) {
    for (let each = element; each; each = each.parentElement) served.delete(each);
  }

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
    for (const fresh of freshParent.childNodes) {
      const old = counterpart(fresh, next, freshIds);
      if (old) {
        removeUpTo(old);
        next = old.nextSibling;
        match(old, fresh);
      } else {
        const added = parent.insertBefore(document.importNode(fresh, true), next);
        if (added.children) remember(added, fresh);
      }
    }
    removeUpTo(null);
  }

  function matchAttributes(old, fresh) {
    for (const name of old.getAttributeNames()) {
      if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
    }
    for (const { name, value } of fresh.attributes) {
      if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    }
  }

  function hasSameOutline(one, other) {
    const outline = (element) => [...element.childNodes].map((node) => node.nodeValue ?? `<${node.nodeName}#${node.id}>`).join("\0");
    return outline(one) === outline(other);
  }

  function match(old, fresh) {
    if (old.nodeType !== Node.ELEMENT_NODE) {
      if (old.data !== fresh.data) old.data = fresh.data;
      return;
    }
    const before = served.get(old);
    if (fresh.hasAttribute("data-unchanged") || before?.copy.isEqualNode(fresh)) return;
    matchAttributes(old, fresh);
    if (before && hasSameOutline(before.copy, fresh) && before.children.every((child) => old.contains(child))) {
      before.children.forEach((child, at) => match(child, fresh.children[at]));
      before.copy = fresh;
    } else {
      matchChildren(old, fresh);
      served.set(old, { copy: fresh, children: [...old.children] });
    }
  }

  function update(old, fresh) {
    const controls = [...old.querySelectorAll("input:not([type=hidden]), select, textarea")];
    const chosen = controls.map(({ name, value, checked }) => ({ name, value, checked }));
    // What was typed for one step of a lesson is no answer to the next.
    const stepOf = (part) => part.querySelector("[data-step]")?.dataset.step;
    const isNewStep = stepOf(old) !== stepOf(fresh);
    forget(old.parentElement); // the copies of what surrounds it are about to be out of date
    match(old, fresh);
    controls.forEach((control, at) => {
      if (isNewStep) return control.form?.reset();
      const { name, value, checked } = chosen[at];
      const isTicked = control.matches("[type=radio], [type=checkbox]");
      if (control.name !== name) return;
      if (isTicked) control.checked = checked && control.value === value;
      else if (control.value !== value) control.value = value;
    });
    dispatchEvent(new Event("morphed"));
  }

  remember(document.body, document.body.cloneNode(true));
  return { update, forget };
})();
