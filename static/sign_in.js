// Presses Sign in for the browser that `dicehall teach` opens. See views/teaching/sign_in_link.py.
"use strict";

(() => {
  if (location.hash !== "#now") return;
  const signIn = () => document.getElementById("sign-in").submit();
  // A browser may load a page unseen, on a guess that it will be wanted.
  if (document.prerendering) document.addEventListener("prerenderingchange", signIn);
  else signIn();
})();
