// Shows the Print button, which can do nothing without a script.
{
  const button = document.getElementById("print");
  if (button) {
    button.hidden = false;
    button.addEventListener("click", () => print());
  }
}
