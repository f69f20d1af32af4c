// A student's page follows the teacher: to a new step, a pause, a reveal or a new round. The other
// half is views/lessons/poll.py.
"use strict";

(() => {
  void [Moves]; // stop here if it did not run

  const POLL_MS = 3000;
  const SOON_MS = 250; // to look again once a move has been revealed
  const TIMEOUT_MS = 8000;
  const CHANGED = 205;
  const page = document.body.dataset;
  const isLessonPage = location.pathname === page.lesson;
  let timer = null;
  let isLooking = false;
  let wasWaitingForWager = false;

  // What this tab remembers for this seat: the step it has followed to, and what was left typed.
  const memory = { step: page.stepKey, drafts: {}, unsent: "" };
  const MEMORY_KEY = `dicehall-follow-${page.seat}`;
  try {
    Object.assign(memory, JSON.parse(sessionStorage.getItem(MEMORY_KEY)));
  } catch {} // storage is blocked, so it is remembered for this page only

  function remember(changes) {
    Object.assign(memory, changes);
    try {
      sessionStorage.setItem(MEMORY_KEY, JSON.stringify(memory));
    } catch {}
  }

  const textFields = () => [...document.querySelectorAll("main input:not([type]), main input[type=text], main textarea")];
  const draftKey = (field) => [location.pathname, isLessonPage && page.stepKey, field.name].join(" ");

  // What was being typed goes back into its field when that page, or that step, is next shown.
  function leaveFor(address) {
    const typed = textFields().filter((field) => (field.value !== field.defaultValue || field.matches("[aria-invalid]")) && field.value.trim());
    const isTicked = [...document.querySelectorAll("main form input")].some((box) => box.checked !== box.defaultChecked);
    for (const field of typed) memory.drafts[draftKey(field)] = field.value;
    const unsent = typed.length ? `this: “${typed[0].value}”` : isTicked ? "what you had chosen, so it does not count." : "";
    remember({ unsent: isLessonPage ? unsent : "", unsentAt: page.stepKey });
    if (address === location.pathname + location.search) location.reload();
    else location.assign(address);
  }

  function restoreDrafts() {
    for (const field of textFields().filter((each) => draftKey(each) in memory.drafts)) {
      field.value = memory.drafts[draftKey(field)];
      delete memory.drafts[draftKey(field)];
    }
    if (memory.unsent && memory.unsentAt !== page.stepKey) {
      const note = Object.assign(document.createElement("p"), { className: "note calm" });
      note.setAttribute("role", "status");
      note.textContent = `The class moved on before you sent ${memory.unsent}`;
      document.getElementById("main").prepend(note);
      Morph.forget(note);
    }
    remember({ unsent: "", step: isLessonPage ? page.stepKey : memory.step });
  }

  const isQuick = (step) => step?.endsWith(".quick");

  function goesToStep(step) {
    if (isQuick(memory.step) && !isQuick(step) && comesBackTo(step)) return true;
    if (!step) remember({ step }); // so that a lesson which is taken up again is followed again
    if (step === memory.step || (!isQuick(step) && waitsForWager())) return false;
    if (isQuick(step) && !isQuick(memory.step)) remember({ left: { step: memory.step, address: location.pathname + location.search } });
    leaveFor(page.lesson);
    return true;
  }

  // After a quick question, a phone returns to the page that it was taken from.
  function comesBackTo(step) {
    const { left } = memory;
    if (!isLessonPage || (step && left?.step !== step)) return false;
    remember({ step, left: null });
    leaveFor(left?.step === step ? left.address : page.site);
    return true;
  }

  // A locked wager is played out first, and its result stays on show until the look after that.
  function waitsForWager() {
    const hadToWait = wasWaitingForWager;
    // While play is stopped the wager cannot be played out. It keeps, and the phone moves on.
    wasWaitingForWager = Boolean(document.querySelector("[data-has-wager] [data-keys]:not([data-stopped])"));
    return wasWaitingForWager || hadToWait;
  }

  const files = (each) => [...each.querySelectorAll("head link, head script")].map((file) => file.getAttribute("href") ?? file.getAttribute("src")).join();

  // Gives the time until the next look.
  async function look() {
    if (document.hidden) return POLL_MS;
    if (Moves.isBusy()) return SOON_MS;
    const movesBefore = Moves.begun();
    const news = await Network.quietly(page.follow, "poll", TIMEOUT_MS);
    if (Moves.begun() !== movesBefore) return SOON_MS;
    Network.say(news ? "" : "Reconnecting…");
    const hasChanged = news?.status === CHANGED;
    if (!news || goesToStep(hasChanged ? news.step : page.stepKey) || !hasChanged) return POLL_MS;

    const fresh = await Network.quietly(location.href, "follow", TIMEOUT_MS);
    if (Moves.begun() !== movesBefore) return SOON_MS;
    if (fresh?.location) leaveFor(fresh.location);
    else if (fresh?.main) catchUp(fresh.page, news.step);
    return POLL_MS;
  }

  function catchUp(fresh, stepPolled) {
    const { seat, stepKey } = fresh.body.dataset;
    if (seat !== page.seat) return leaveFor(page.site); // which says what became of the seat
    // A poll cannot tell whether this seat is in a section whose lesson has just begun.
    if (stepKey !== stepPolled && goesToStep(stepKey)) return;
    if (files(fresh) !== files(document) || (isLessonPage && stepKey !== page.stepKey)) leaveFor(location.pathname + location.search);
    else Morph.update(document.body, fresh.body);
  }

  async function lookNow() {
    if (isLooking) return;
    clearTimeout(timer);
    isLooking = true;
    const wait = await look().catch(() => POLL_MS);
    isLooking = false;
    timer = setTimeout(lookNow, wait);
  }

  // A phone that slept, or lost the network, catches up at once.
  document.addEventListener("visibilitychange", lookNow);
  addEventListener("online", lookNow);
  restoreDrafts();
  if (!page.stepKey) remember({ step: "" });
  timer = setTimeout(lookNow, POLL_MS);
  document.documentElement.classList.add("following"); // which hides the Refresh link
})();
