// WebSockets to a room. network.py is the other side.

/** A page that has been frozen this long starts again from the present. */
const MOST_WAITING_MESSAGES = 2000;

/** What the server wrote into the page: "many", "one" for a desktop's Host, or nothing on a static host. */
export const siteRooms = () => document.querySelector("meta[name=rooms]")?.getAttribute("content") ?? "";

export class Socket {
  /** @param {string} url @param {() => void} wake Asks for a frame, even in a hidden tab. */
  constructor(url, wake) {
    /** @type {"connecting" | "open" | "closed"} */
    this.state = "connecting";
    /** Whether it closed without ever having opened. */
    this.failed = false;
    /** @type {Uint8Array[]} */
    this.inbox = [];
    this.socket = new WebSocket(url);
    this.socket.binaryType = "arraybuffer";
    this.socket.onopen = () => {
      this.state = "open";
      wake();
    };
    this.socket.onmessage = (event) => {
      if (this.inbox.push(new Uint8Array(event.data)) > MOST_WAITING_MESSAGES) this.close();
      if (!document.hidden) wake();
    };
    this.socket.onclose = () => {
      this.failed = this.state === "connecting";
      this.close();
    };
  }

  get waiting() {
    return this.inbox.length;
  }

  take() {
    return this.inbox.shift();
  }

  /** @param {import("pyodide/ffi").PyBuffer} bytes */
  send(bytes) {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(bytes.toJs());
  }

  close() {
    this.state = "closed";
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
  }
}

/** A hidden tab's own timers slow to one a minute, which a room would take for silence. A worker's do not. */
export class Connections {
  /** @param {() => void} wake Asks for a frame, even in a hidden tab. */
  constructor(wake) {
    this.wake = wake;
    /** @type {Worker | null} */
    this.timer = null;
  }

  /** @param {string} url */
  connect = (url) => {
    if (!this.timer) {
      this.timer = new Worker(new URL("./timer.js", import.meta.url));
      this.timer.onmessage = () => document.hidden && this.wake();
      const tell = () => this.timer?.postMessage(document.hidden);
      document.addEventListener("visibilitychange", tell);
      tell();
    }
    return new Socket(url, this.wake);
  };
}
