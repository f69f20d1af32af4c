// A teacher's rulings: kept in this browser, shown on the page, and downloaded as final scores.
"use strict";

const final = document.getElementById("final");
const columns = JSON.parse(final.dataset.columns);
const DOUBT = "doubt"; // ruled on like a check: whether a flagged program counts
let isKept = true;

class Program {
  constructor(card) {
    this.card = card;
    this.key = `dicehall-rulings-${card.dataset.key}`;
    this.row = JSON.parse(card.dataset.row);
    this.checks = [...card.querySelectorAll("[data-verdict]")].map((e) => e.dataset.verdict);
    this.hasDoubt = card.querySelector(`[data-checks="${DOUBT}"]`) !== null;
    this.places = [card, ...document.querySelectorAll(`[data-for="${card.id}"]`)];
    this.rulings = {};
    this.load();
  }

  load() {
    try {
      this.rulings = JSON.parse(localStorage.getItem(this.key)) ?? {};
    } catch {
      isKept = false;
    }
    this.draw();
  }

  rule(checks, ruling) {
    for (const check of checks) {
      if (ruling) this.rulings[check] = ruling;
      else delete this.rulings[check];
    }
    try {
      localStorage.setItem(this.key, JSON.stringify(this.rulings));
    } catch {
      isKept = false;
    }
    this.draw();
  }

  verdict(check) {
    return this.rulings[check] ?? this.row[check];
  }

  get isOut() {
    return this.hasDoubt && this.rulings[DOUBT] === "out";
  }

  get isWaiting() {
    const isUnknown = this.checks.some((check) => this.verdict(check) === "unknown");
    return !this.isOut && (isUnknown || (this.hasDoubt && !this.rulings[DOUBT]));
  }

  get points() {
    return this.checks.filter((check) => ["pass", "advice"].includes(this.verdict(check))).length;
  }

  get finalRow() {
    return {
      ...this.row,
      ...Object.fromEntries(this.checks.map((check) => [check, this.verdict(check)])),
      score: this.isWaiting ? "" : this.points,
      at_least: this.points,
      look_at: this.isWaiting ? this.row.look_at : "",
      ruled: this.checks.filter((check) => this.rulings[check]).join(" "),
    };
  }

  draw() {
    const score = this.isWaiting ? "look" : `${this.points}/${this.checks.length}`;
    for (const place of this.places) {
      place.classList.toggle("settled", !this.isWaiting);
      for (const each of place.querySelectorAll("[data-score]")) {
        each.textContent = this.isOut ? "left out" : score;
      }
      for (const each of place.querySelectorAll("[data-verdict]")) {
        const check = each.dataset.verdict;
        each.textContent = this.verdict(check);
        each.className = `verdict ${this.verdict(check)} ${this.rulings[check] ? "ruled" : ""}`;
      }
    }
    for (const button of this.card.querySelectorAll(".ruling button")) {
      const rulings = checksOf(button).map((check) => this.rulings[check]);
      if (button.value) button.ariaPressed = rulings.every((each) => each === button.value);
      else button.disabled = !rulings.some(Boolean);
    }
  }
}

function checksOf(button) {
  return button.parentElement.dataset.checks.split(" ");
}

const programs = [...document.querySelectorAll("article")].map((card) => new Program(card));

function drawProgress() {
  const waiting = programs.filter((each) => each.isWaiting);
  const sentences = ["Every program has a score.", "1 program needs your ruling."];
  const progress = sentences[waiting.length] ?? `${waiting.length} programs need your ruling.`;
  const warning = isKept ? "" : " This browser cannot keep rulings: download before you leave.";
  document.getElementById("progress").textContent = progress + warning;
  const next = document.getElementById("next");
  next.hidden = !waiting.length;
  next.href = `#${waiting[0]?.card.id ?? ""}`;
}

for (const program of programs) {
  program.card.addEventListener("click", ({ target }) => {
    if (!target.matches(".ruling button")) return;
    const { student } = program.card.dataset;
    if (target.value === "counts" && student) {
      const theirs = programs.filter((each) => each.card.dataset.student === student);
      for (const each of theirs) each.rule([DOUBT], "out");
    }
    program.rule(checksOf(target), target.value);
    drawProgress();
  });
}

// The same report may be open in another tab.
addEventListener("storage", () => {
  for (const program of programs) program.load();
  drawProgress();
});

document.getElementById("download").addEventListener("click", () => {
  const names = [...columns, "ruled"];
  const rows = programs.filter((each) => !each.isOut).map((each) => each.finalRow);
  const cell = (value) => (typeof value === "number" ? value : `"${value.replaceAll('"', '""')}"`);
  const lines = [names, ...rows.map((row) => names.map((name) => row[name]))];
  const text = lines.map((line) => `${line.map(cell).join(",")}\r\n`).join("");
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(["\ufeff", text], { type: "text/csv" }));
  link.download = final.dataset.fileName;
  link.click();
});

document.documentElement.classList.add("scripted");
drawProgress();
