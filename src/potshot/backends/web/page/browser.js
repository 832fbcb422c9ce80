// What Python may ask of the page. browser.py is the other side.

import { siteRooms } from "./transport.js";

/** @typedef {import("pyodide/ffi").PyBuffer} PyBytes */

/** Lends `use` the bytes where they lie in Python's memory.
 * @template T @param {PyBytes} bytes @param {(view: Uint8Array) => T} use @returns {T} */
function borrowing(bytes, use) {
  const buffer = bytes.getBuffer("u8");
  try {
    return use(/** @type {Uint8Array} */ (buffer.data));
  } finally {
    buffer.release();
  }
}

/** @param {PyBytes} bytes */
const copied = (bytes) => borrowing(bytes, (view) => view.slice());

/** Plain http has no clipboard API, so the older way comes first. @param {string} text */
function copy(text) {
  let done = false;
  /** @param {ClipboardEvent} event */
  const fill = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
    done = Boolean(event.clipboardData);
  };
  /** With nothing selected, Safari copies only if this is prevented. @param {Event} event */
  const allow = (event) => event.preventDefault();
  document.addEventListener("beforecopy", allow);
  document.addEventListener("copy", fill);
  document.execCommand("copy");
  document.removeEventListener("beforecopy", allow);
  document.removeEventListener("copy", fill);
  if (done) return true;
  const offer = () => prompt("Select this and copy it:", text.replaceAll("\n", " "));
  if (navigator.clipboard) navigator.clipboard.writeText(text).catch(offer);
  else offer();
  return Boolean(navigator.clipboard);
}

/** A page may read the clipboard only while the player is pasting, so a Paste button has to ask.
 * @param {import("./main.js").Send} send */
function watchPasting(send) {
  /** @type {string | null} */
  let pasted = null;
  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (event.target instanceof HTMLInputElement && event.target.matches(".editing, #typing")) return;
    event.preventDefault();
    pasted = text;
    send("key_down", "KeyV", "v", false, true);
    send("key_up", "KeyV");
    pasted = null;
  });
  return () => pasted ?? prompt("Paste it here:") ?? "";
}

/** Full screen needs a press. If it is wanted at the start, or by a pad, it waits for the next. */
function fullscreenSetter() {
  let wanted = false;
  const enter = () => {
    if (!wanted || document.fullscreenElement || navigator.userActivation?.isActive === false) return;
    document.documentElement.requestFullscreen?.().catch(() => {});
  };
  for (const type of ["keyup", "pointerup"]) addEventListener(type, enter);
  document.addEventListener("fullscreenchange", () => (wanted = Boolean(document.fullscreenElement)));
  return (/** @type {boolean} */ now) => {
    if (!document.fullscreenEnabled) return !now;
    wanted = now;
    if (!wanted && document.fullscreenElement) document.exitFullscreen().catch(() => {});
    enter();
    return true;
  };
}

/** @param {string} name @param {Uint8Array<ArrayBuffer>} bytes */
function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {(file: File) => void} open */
function chooseFile(open) {
  const input = Object.assign(document.createElement("input"), { type: "file" });
  input.addEventListener("change", () => input.files?.[0] && open(input.files[0]));
  input.click();
}

/**
 * @param {object} parts
 * @param {import("./painter.js").Painter} parts.painter
 * @param {import("./speaker.js").Speaker} parts.speaker
 * @param {import("./storage.js").Storage} parts.storage
 * @param {(screen: import("./mirror.js").Screen) => void} parts.show
 * @param {(file: File) => void} parts.openFile
 * @param {import("./main.js").Send} parts.send
 * @param {import("./transport.js").Connections} parts.connections
 * @param {import("./history.js").History} parts.history
 */
export function makeBrowser({ painter, speaker, storage, show, openFile, send, connections, history }) {
  return {
    /** @param {number} width @param {number} height @param {PyBytes} numbers @param {string} texts @param {PyBytes} pixels */
    play(width, height, numbers, texts, pixels) {
      painter.resize(width, height);
      borrowing(pixels, (view) => painter.play(new Float32Array(copied(numbers).buffer), texts, view));
    },
    /** @param {string} text @param {string} face @param {number} size */
    text_width: (text, face, size) => painter.measure(text, face, size).width,
    /** @param {string} text @param {string} face @param {number} size */
    text_ink(text, face, size) {
      const ink = painter.measure(text, face, size);
      const sides = [ink.actualBoundingBoxLeft, ink.actualBoundingBoxAscent];
      return JSON.stringify([...sides, ink.actualBoundingBoxRight, ink.actualBoundingBoxDescent]);
    },
    mirror: (/** @type {string} */ screen) => show(JSON.parse(screen)),
    set_fullscreen: fullscreenSetter(),
    copy,
    paste: watchPasting(send),
    choose_file: () => chooseFile(openFile),
    download: (/** @type {string} */ name, /** @type {PyBytes} */ bytes) => download(name, copied(bytes)),
    /** @param {number} number @param {string} heads @param {PyBytes} bytes */
    save: (number, heads, bytes) => storage.save(number, JSON.parse(heads), copied(bytes)),
    set_lock: storage.setLock.bind(storage),
    site_rooms: siteRooms,
    connect: connections.connect,
    show_link: history.showRoom.bind(history),
    play_sound: speaker.play.bind(speaker),
    set_volume: speaker.setVolume.bind(speaker),
    stop_sound: speaker.stop.bind(speaker),
    is_playing: (/** @type {number} */ voice) => speaker.voices.has(voice),
  };
}
