// Reloads the projector in a browser too old for the other scripts, so this one is plain ES5.
addEventListener("load", function () {
  if (!document.documentElement.classList.contains("refreshing")) setTimeout(function () { location.reload(); }, 3000);
});
