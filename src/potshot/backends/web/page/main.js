// Starts Python, joins it to the page, and gives it frames.

import { makeBrowser } from "./browser.js";
import { History } from "./history.js";
import { watchDrops, watchKeyboard, watchPointer, watchSize, watchTab } from "./input.js";
import { CannotStart, loadPython } from "./loading.js";
import { Mirror } from "./mirror.js";
import { Pads } from "./pads.js";
import { Painter } from "./painter.js";
import { Speaker } from "./speaker.js";
import { Storage } from "./storage.js";
import { Connections } from "./transport.js";
import { WakeLock } from "./wake-lock.js";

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
const LARGEST_FILE_BYTES = 128 << 20;
/** These can wait for the next frame. */
const UNHURRIED = new Set(["pointer_moved", "resized", "saved", "locked", "pad"]);
/** These show that the player is there. */
const PRESSES = new Set(["key_down", "pointer_button", "finger", "pad"]);
const UNPACK = `
import sys, zipfile
with zipfile.ZipFile("/program.zip") as program:
    program.extractall("/program", [name for name in program.namelist() if name.startswith("msgspec/")])
sys.path[:0] = ["/program", "/program.zip"]
from potshot.web.start import new_loop
new_loop
`;

/** @template {HTMLElement} T @param {string} id @param {new () => T} kind @returns {T} */
function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page has no ${id}.`);
  return found;
}

/** @param {unknown} error @param {string} otherwise */
function showFailure(error, otherwise) {
  const expected = error instanceof CannotStart;
  if (!expected) console.error(error);
  element("reason", HTMLElement).textContent = expected ? error.message : otherwise;
  document.body.dataset.state = "failed";
  element("retry", HTMLButtonElement).focus();
}

class Runner {
  constructor() {
    /** @type {WebLoop | null} */
    this.loop = null;
    /** @type {unknown[][]} */
    this.events = [];
    this.inPython = false;
    this.busy = true;
    this.lastFrame = 0;
    this.pads = new Pads(this.send);
    this.onPress = () => {};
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
      showFailure(error, "Potshot has stopped because of a fault of its own. Try again, and choose Continue.");
      this.onFault();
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
    this.call((loop) => (this.busy = loop.frame(seconds)));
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
    setInterval(() => document.hidden && this.frame(performance.now()), 250);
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

async function start() {
  /** @type {import("./loading.js").Site} */
  const site = JSON.parse(element("site", HTMLScriptElement).text);
  const [screen, canvas] = [element("screen", HTMLElement), element("canvas", HTMLCanvasElement)];
  const runner = new Runner();
  const { send, openFile } = runner;
  const [storage, speaker] = [new Storage(send), new Speaker(site.sounds)];
  const python = await loadPython(site, element("progress", HTMLProgressElement));

  const history = new History(send);
  const parts = [element("typing", HTMLInputElement), element("announcer", HTMLElement)];
  const mirror = new Mirror(element("mirror", HTMLElement), /** @type {HTMLInputElement} */ (parts[0]), parts[1], send);
  /** @param {import("./mirror.js").Screen} shown */
  const show = (shown) => {
    mirror.show(shown);
    history.update(shown.deep);
  };
  const [painter, connections] = [new Painter(canvas), new Connections(runner.wake)];
  const browser = makeBrowser({ painter, speaker, storage, show, openFile, send, connections, history });
  /** @type {WebLoop} */
  const loop = python.runPython(UNPACK)(browser);
  storage.takeFile = (...file) => loop.take_saved_file(...file);
  await storage.start();
  loop.start(new URL(".", document.baseURI).href);

  document.body.dataset.state = "playing";
  const wakeLock = new WakeLock();
  runner.onFault = () => speaker.stopAll();
  runner.onPress = () => {
    speaker.wake(); // some browsers take a pad's button as the press that allows sound
    wakeLock.renew();
  };
  watchSize(canvas, send);
  watchKeyboard(send);
  watchPointer(screen, canvas, send);
  watchTab(send);
  watchDrops(openFile);
  history.followLink();
  Object.assign(window, { potshot: { python, runner } }); // for tests, benchmarks and the curious
  runner.run(loop);
  performance.mark("ready");
  speaker.fetch();
  keepForOffline().catch(() => {});
}

/** Only a secure page has a service worker, and where storage is refused even asking for it throws. */
async function keepForOffline() {
  await navigator.serviceWorker?.register("service-worker.js");
}

start().catch((error) => showFailure(error, "Potshot could not start in this browser."));
