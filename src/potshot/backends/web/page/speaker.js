// Plays the sounds that were made when the site was built.

/** @typedef {{ file: string, rate: number, index: Record<string, [start: number, length: number]> }} SoundBank */

const USUAL_VOICES = 6;

/** All at once: making one as it is first played would hold that frame up.
 * @param {SoundBank} bank @param {Int16Array} samples */
function buffersOf(bank, samples) {
  /** @type {Map<string, AudioBuffer>} */
  const buffers = new Map();
  for (const [name, [start, length]] of Object.entries(bank.index)) {
    const buffer = new AudioBuffer({ length, sampleRate: bank.rate });
    const wave = buffer.getChannelData(0);
    for (let at = 0; at < length; at++) wave[at] = samples[start + at] / 32768;
    buffers.set(name, buffer);
  }
  return buffers;
}

/** The left and the right volume of one voice. @param {AudioContext} context */
function newSides(context) {
  const merger = context.createChannelMerger(2);
  merger.connect(context.destination);
  return [0, 1].map((side) => {
    const gain = context.createGain();
    gain.connect(merger, 0, side);
    return gain;
  });
}

export class Speaker {
  /** @param {SoundBank} bank */
  constructor(bank) {
    this.bank = bank;
    /** @type {AudioContext | null} */
    this.context = null;
    /** Empty until they have been fetched. @type {Map<string, AudioBuffer>} */
    this.buffers = new Map();
    /** @type {Map<number, { source: AudioBufferSourceNode, sides: GainNode[] }>} */
    this.voices = new Map();
    /** Those that no voice is using: making them is slow. @type {GainNode[][]} */
    this.spareSides = [];
    this.lastVoice = 0;
    this.fetching = false;
    /** By a call, or by locking an iPhone. Safari may then stay silent though it says that the context runs. */
    this.interrupted = false;
    // A browser keeps a page silent until the player has pressed something.
    for (const type of ["keydown", "pointerdown", "pointerup", "touchend", "click"]) {
      addEventListener(type, () => this.wake(), true);
    }
    document.addEventListener("visibilitychange", () => document.hidden && this.stopAll());
  }

  stopAll() {
    for (const voice of this.voices.keys()) this.stop(voice);
  }

  /** Play goes on in silence if this fails, and the next press tries again. */
  async fetch() {
    if (this.fetching || this.buffers.size) return;
    this.fetching = true;
    try {
      const response = await fetch(this.bank.file);
      if (response.ok) this.buffers = buffersOf(this.bank, new Int16Array(await response.arrayBuffer()));
    } catch {
      this.buffers.clear();
    }
    this.fetching = false;
  }

  wake() {
    if (!window.AudioContext || navigator.userActivation?.hasBeenActive === false) return;
    if (!this.context || this.interrupted) this.context = this.newContext();
    if (this.context.state !== "running") this.context.resume().catch(() => {});
    if (document.body.dataset.state === "playing") this.fetch();
  }

  newContext() {
    this.stopAll();
    this.context?.close().catch(() => {});
    this.interrupted = false;
    const context = new AudioContext({ latencyHint: "interactive" });
    this.spareSides = Array.from({ length: USUAL_VOICES }, () => newSides(context));
    context.onstatechange = () => (this.interrupted ||= context === this.context && context.state === "interrupted");
    return context;
  }

  /** @param {string} name @param {boolean} loop @returns {number} */
  play(name, loop) {
    const [context, buffer] = [this.context, this.buffers.get(name)];
    if (context?.state !== "running" || !buffer) return 0;
    const source = context.createBufferSource();
    source.buffer = buffer;
    source.loop = loop;
    const sides = this.spareSides.pop() ?? newSides(context);
    for (const side of sides) {
      side.gain.value = 0;
      source.connect(side);
    }
    const voice = ++this.lastVoice;
    source.onended = () => {
      source.disconnect();
      if (context === this.context) this.spareSides.push(sides);
      this.voices.delete(voice);
    };
    this.voices.set(voice, { source, sides });
    source.start();
    return voice;
  }

  /** @param {number} voice @param {number[]} levels Left, then right. */
  setVolume(voice, ...levels) {
    this.voices.get(voice)?.sides.forEach((side, place) => (side.gain.value = levels[place]));
  }

  /** @param {number} voice */
  stop(voice) {
    this.voices.get(voice)?.source.stop();
    this.voices.delete(voice);
  }
}
