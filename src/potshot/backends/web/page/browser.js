// What Python may ask of the page. browser.py is the other side.

import { canShare, copy, share, watchPasting } from "./clipboard.js";
import { siteRooms } from "./transport.js";
import { fullscreenSetter } from "./viewport.js";

/** @typedef {import("pyodide/ffi").PyBuffer} PyBytes */

/** Bytes of Python's that the page reads again and again. */
class SharedBytes {
  /** @param {PyBytes} lent It is destroyed when the call that brought it returns. */
  constructor(lent) {
    this.bytes = /** @type {PyBytes} */ (lent.copy());
    this.buffer = this.bytes.getBuffer("u8");
  }

  /** A view is emptied whenever Python's memory grows. */
  get view() {
    if (!this.buffer.data.length) {
      this.buffer.release();
      this.buffer = this.bytes.getBuffer("u8");
    }
    return /** @type {Uint8Array} */ (this.buffer.data);
  }

  release() {
    this.buffer.release();
    this.bytes.destroy();
  }
}

/** @param {PyBytes} bytes */
function copied(bytes) {
  const buffer = bytes.getBuffer("u8");
  try {
    return /** @type {Uint8Array} */ (buffer.data).slice();
  } finally {
    buffer.release();
  }
}

/** @param {string} name @param {Uint8Array<ArrayBuffer>} bytes */
function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {(file: File) => void} open */
function chooseFile(open) {
  // It stays in the page, or Safari on a phone may free it while the player is choosing, and send no event.
  const input = /** @type {HTMLInputElement} */ (document.getElementById("file"));
  input.value = "";
  input.onchange = () => input.files?.[0] && open(input.files[0]);
  input.click();
}

/**
 * @param {object} parts
 * @param {import("./painter.js").Painter} parts.painter
 * @param {import("./speaker.js").Speaker} parts.speaker
 * @param {import("./storage.js").Storage} parts.storage
 * @param {(screen: import("./mirror.js").Screen) => void} parts.show
 * @param {(file: File) => void} parts.openFile
 * @param {import("./runner.js").Send} parts.send
 * @param {import("./transport.js").Connections} parts.connections
 * @param {import("./history.js").History} parts.history
 */
export function makeBrowser({ painter, speaker, storage, show, openFile, send, connections, history }) {
  /** @type {SharedBytes | undefined} */
  let shared;
  return {
    /** @param {PyBytes} data */
    share_buffer(data) {
      shared?.release();
      shared = new SharedBytes(data);
    },
    /** @param {number} count @param {string | undefined} texts */
    play: (count, texts) => shared && painter.play(count, texts, shared.view),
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
    can_share: canShare,
    share,
    paste: watchPasting(send),
    choose_file: () => chooseFile(openFile),
    download: (/** @type {string} */ name, /** @type {PyBytes} */ bytes) => download(name, copied(bytes)),
    /** @param {number} number @param {string} heads @param {PyBytes} bytes */
    save: (number, heads, bytes) => void storage.save(number, JSON.parse(heads), copied(bytes)),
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
