// A few quiet sounds, made with Web Audio.
"use strict";

const Sound = (() => {
  void [Preferences]; // stop here if it did not run

  // Each note is its start and length in seconds, its pitch in hertz, and its shape.
  const SOUNDS = {
    dice: [[0, 0.03, 900, "square"], [0.07, 0.03, 700, "square"], [0.16, 0.04, 520, "square"]],
    win: [[0, 0.12, 523, "triangle"], [0.12, 0.2, 659, "triangle"]],
    tie: [[0, 0.12, 440, "triangle"], [0.14, 0.12, 440, "triangle"]],
    loss: [[0, 0.12, 330, "triangle"], [0.12, 0.2, 262, "triangle"]],
  };
  const VOLUME = 0.08;
  let context = null;

  function play(name) {
    if (!context || !Preferences.isOn("sound")) return;
    for (const [start, length, pitch, shape] of SOUNDS[name] ?? []) {
      const [note, volume, at] = [context.createOscillator(), context.createGain(), context.currentTime + start];
      note.type = shape;
      note.frequency.value = pitch;
      volume.gain.setValueAtTime(VOLUME, at);
      volume.gain.exponentialRampToValueAtTime(0.001, at + length);
      note.connect(volume).connect(context.destination);
      note.start(at);
      note.stop(at + length);
    }
  }

  // Browsers let sound start only during a press.
  function wake() {
    const Context = window.AudioContext ?? window.webkitAudioContext;
    if (!Context || !Preferences.isOn("sound")) return;
    context = context ?? new Context();
    context.resume();
  }
  addEventListener("submit", wake);

  return { play };
})();
