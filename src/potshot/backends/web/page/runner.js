// Gives Python its events and its frames.

import { Pads } from "./pads.js";

/**
 * @typedef {(kind: string, ...details: unknown[]) => void} Send Passes an event to loop.py.
 *
 * @typedef {object} WebLoop loop.py's.
 * @property {(address: string) => void} start
 * @property {(events: string) => void} take_events
 * @property {import("./storage.js").TakeFile} take_saved_file
 * @property {(name: string, data: Uint8Array) => void} take_imported_file
 * @property {(seconds: number) => boolean} frame
 * @property {() => void} close
 */

/** While nothing moves, Python is called only this often. */
const IDLE_MILLISECONDS = 100;
const HIDDEN_MILLISECONDS = 250;
const LARGEST_FILE_BYTES = 128 << 20;
/** Events that can wait for the next frame. */
const UNHURRIED = new Set(["pointer_moved", "resized", "saved", "locked", "pad"]);
/** Events that show that the player is there. */
const PRESSES = new Set(["key_down", "pointer_button", "finger", "pad"]);

export class Runner {
  constructor() {
    /** @type {WebLoop | null} */
    this.loop = null;
    /** @type {unknown[][]} */
    this.events = [];
    this.inPython = false;
    this.busy = true;
    this.lastFrame = 0;
    /** Kept, since looking up a Python method is slow. @type {WebLoop["frame"] | null} */
    this.pythonFrame = null;
    this.pads = new Pads(this.send);
    this.onPress = () => {};
    /** @type {(error: unknown) => void} */
    this.onFault = () => {};
  }

  /** @type {Send} */
  send = (kind, ...details) => {
    this.events.push([kind, ...details]);
    if (PRESSES.has(kind)) this.onPress();
    if (!UNHURRIED.has(kind)) this.call(() => {});
  };

  /** Runs `work` after the waiting events. Python is never entered twice at once, nor again after it has failed.
   * @param {(loop: WebLoop) => void} work */
  call(work) {
    const { loop } = this;
    if (!loop || this.inPython) return;
    this.inPython = true;
    try {
      this.busy ||= this.events.length > 0;
      if (this.events.length) loop.take_events(JSON.stringify(this.events.splice(0)));
      work(loop);
    } catch (error) {
      this.loop = null;
      this.onFault(error);
      loop.close(); // which saves the match
    } finally {
      this.inPython = false;
    }
  }

  /** @param {number} now In milliseconds. */
  frame(now) {
    this.pads.poll();
    if (!this.busy && !this.events.length && now - this.lastFrame < IDLE_MILLISECONDS) return;
    const seconds = Math.max(0, now - this.lastFrame) / 1000;
    this.lastFrame = now;
    this.call((loop) => (this.busy = (this.pythonFrame ??= loop.frame)(seconds)));
  }

  /** @param {WebLoop} loop */
  run(loop) {
    this.loop = loop;
    this.lastFrame = performance.now();
    /** @param {number} now */
    const onFrame = (now) => {
      if (this.loop) requestAnimationFrame(onFrame);
      this.frame(now);
    };
    onFrame(this.lastFrame);
    // A hidden tab gets no animation frames.
    setInterval(() => document.hidden && this.frame(performance.now()), HIDDEN_MILLISECONDS);
  }

  /** Something has come from a room, or must be sent to it. */
  wake = () => {
    this.busy = true;
    if (document.hidden) this.frame(performance.now());
  };

  /** @param {File} file */
  openFile = async (file) => {
    const bytes = file.size > LARGEST_FILE_BYTES ? null : await file.arrayBuffer().catch(() => null);
    if (!bytes) this.send("notice", "That file cannot be read, or is too large to be a match.");
    else this.call((loop) => loop.take_imported_file(file.name, new Uint8Array(bytes)));
  };
}
