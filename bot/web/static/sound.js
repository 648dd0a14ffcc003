// Sounds are made here, from oscillators and noise, unless the streamer has given their own.

import { html, times } from "./dom.js";
import { word } from "./theme.js";

function tune(pitches, apart, length, wave = "triangle") {
  return pitches.map((pitch, at) => [at * apart, length, wave, pitch, pitch]);
}

// Each note: when it starts, how long it lasts, its wave, and the pitches that it slides between.
export const NOTES = {
  suspense: times(9, (at) => [at * 0.05 + at * at * 0.007, 0.03, "noise", 2600, 2600]),
  safe: [
    [0, 0.03, "noise", 3200, 3200],
    [0.08, 0.12, "sine", 660, 660],
    [0.18, 0.25, "sine", 990, 990],
  ],
  out: [
    [0, 0.3, "noise", 1400, 200],
    [0, 0.35, "sine", 170, 45],
    [0.35, 0.5, "triangle", 300, 140],
  ],
  duel: times(14, (at) => [at * 0.09, 0.05, "noise", 500 + at * 90, 300]),
  volley: times(7, (at) => [at * 0.17, 0.3, "noise", 1500 - at * 90, 160]),
  finals: tune([196, 196, 233, 147], 0.28, 0.5, "sawtooth"),
  champion: tune([392, 392, 392, 523, 659, 523, 659, 784, 1047], 0.18, 0.7),
  plain: [[0, 0.09, "noise", 900, 2800]],
  join: [[0, 0.09, "sine", 700, 1050]],
  beat: times(4, (at) => [at * 0.3, 0.25, "sine", 130, 50]),
  rewind: times(5, (at) => [at * 0.14, 0.13, "triangle", 1300 - at * 160, 400]),
  start: tune([392, 523, 659], 0.12, 0.25),
  win: tune([523, 659, 784, 1047, 784, 1047], 0.13, 0.45),
};

const LONGEST = 10_000; // Milliseconds of a streamer's sound, in case it is a whole song.

function source(audio, wave, length) {
  if (wave !== "noise") {
    const tone = new OscillatorNode(audio, { type: wave });
    return [tone, tone];
  }
  const buffer = audio.createBuffer(1, Math.ceil(audio.sampleRate * length), audio.sampleRate);
  buffer.copyToChannel(
    buffer.getChannelData(0).map(() => Math.random() * 2 - 1),
    0,
  );
  const noise = new AudioBufferSourceNode(audio, { buffer });
  return [noise, noise.connect(new BiquadFilterNode(audio, { type: "bandpass" }))];
}

export class Sound {
  own = {}; // Addresses, by the name of the sound that each replaces.
  volume = 50; // From 0 to 100.
  muted = false;
  #audio;
  #playing = {};

  play = (name) => {
    if (this.muted || !this.volume) return;
    if (this.own[name]) this.#playOwn(name);
    else this.#synthesise(name);
  };

  stop() {
    for (const audio of Object.values(this.#playing)) audio.pause();
    this.#audio?.close();
    this.#audio = undefined;
  }

  #playOwn(name) {
    this.#playing[name]?.pause(); // Or a raid's joins would pile up.
    const audio = (this.#playing[name] = new Audio(this.own[name]));
    audio.volume = this.volume / 100;
    audio.onerror = () => this.#synthesise(name);
    audio.play().catch(() => {}); // A browser keeps quiet until the page is clicked.
    setTimeout(() => audio.pause(), LONGEST);
  }

  #synthesise(name) {
    const audio = (this.#audio ??= new AudioContext());
    // A browser keeps quiet until the page is clicked. What was missed must not burst out then.
    if (
      audio.state !== "running" &&
      navigator.userActivation?.hasBeenActive === false &&
      !window.obsstudio
    )
      return;
    audio.resume();
    for (const [after, length, wave, from, to] of NOTES[name]) {
      const [start, end] = [audio.currentTime + after, audio.currentTime + after + length];
      const [voice, pitched] = source(audio, wave, length);
      const loudness = new GainNode(audio);
      pitched.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, end);
      loudness.gain
        .setValueAtTime(0.6 * (this.volume / 100) ** 2, start)
        .exponentialRampToValueAtTime(1e-5, end + length);
      pitched.connect(loudness).connect(audio.destination);
      voice.start(start);
      voice.stop(end);
    }
  }

  controls(changed = () => {}) {
    const set = (name, value) => {
      this[name] = value;
      changed();
    };
    const oninput = (event) => set("volume", Number(event.target.value));
    const onchange = (event) => set("muted", event.target.checked);
    return html(
      ".sound",
      html(
        "label",
        word("volume"),
        html("input", {
          type: "range",
          max: 100,
          value: this.volume,
          oninput,
          onchange: () => this.play("safe"),
        }),
      ),
      html(
        "label",
        html("input", { type: "checkbox", checked: this.muted, onchange }),
        word("mute"),
      ),
    );
  }
}
