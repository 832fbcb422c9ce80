// Keeps the player's files in IndexedDB, and tells other tabs of each change and of the matches that are in play.
// A file is a run of pieces, each under the key [path, offset], so that a save writes only what is new.

/**
 * @typedef {{ data: Uint8Array, modified: number }} Piece
 * @typedef {[kind: "replace" | "append" | "delete", path: string, offset: number, size: number, modified: number]} Head
 * @typedef {(path: string, offset: number, data: Uint8Array | undefined, modified: number) => boolean} TakeFile
 */

/** Stored under this name since the first release for browsers. Each copy of the site on a host shares it. */
const NAME = "potshot";
const PIECES = "pieces";
const OPENING_SECONDS = 5;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function finished(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {string} path */
const piecesOf = (path) => IDBKeyRange.bound([path, 0], [path, Infinity]);

/** @param {unknown} error */
function reasonFor(error) {
  const full = error instanceof DOMException && error.name === "QuotaExceededError";
  return full ? "this browser's storage is full" : "this browser does not let the page store anything";
}

export class Storage {
  /** @param {import("./main.js").Send} send */
  constructor(send) {
    this.send = send;
    /** @type {TakeFile} */
    this.takeFile = () => true;
    /** @type {IDBDatabase | null} */
    this.database = null;
    this.tab = Math.random();
    /** @type {Set<string>} */
    this.locks = new Set();
    /** By tab. @type {Map<number, string[]>} */
    this.otherLocks = new Map();
    this.channel = new BroadcastChannel(NAME);
    this.channel.onmessage = ({ data }) => this.hear(data);
    this.opened = this.open();
    this.askForLocks();
    // A tab that has crashed gives up no lock, so ask again whenever the player comes back to this one.
    document.addEventListener("visibilitychange", () => document.hidden || this.askForLocks());
    addEventListener("pagehide", () => this.channel.postMessage({ tab: this.tab, locks: [] }));
    addEventListener("pageshow", () => this.tellLocks());
  }

  async open() {
    try {
      const request = indexedDB.open(NAME, 1);
      request.onupgradeneeded = () => request.result.createObjectStore(PIECES);
      const late = new Promise((_, reject) => setTimeout(reject, OPENING_SECONDS * 1000));
      this.database = await Promise.race([finished(request), late.then(() => null)]);
    } catch {
      this.database = null;
    }
  }

  /** Hands Python every saved file, or one. @param {string} [path] */
  async load(path) {
    await this.opened;
    if (!this.database) return;
    const pieces = this.database.transaction(PIECES).objectStore(PIECES);
    const range = path ? piecesOf(path) : undefined;
    const [keys, values] = await Promise.all([finished(pieces.getAllKeys(range)), finished(pieces.getAll(range))]);
    if (path && !keys.length) this.takeFile(path, 0, undefined, 0);
    keys.forEach((key, place) => {
      const [name, offset] = /** @type {[string, number]} */ (key);
      this.takeFile(name, offset, values[place].data, values[place].modified);
    });
  }

  /** Writes all of the changes or none. @param {number} number @param {Head[]} heads @param {Uint8Array} bytes */
  save(number, heads, bytes) {
    /** @type {string | null} */
    let changedElsewhere = null;
    /** @param {unknown} error */
    const failed = async (error) => {
      if (changedElsewhere) await this.load(changedElsewhere); // Python then saves its own version beside that one
      this.send("saved", number, changedElsewhere ? "" : reasonFor(error));
    };
    try {
      if (!this.database) throw new Error("No database");
      const transaction = this.database.transaction(PIECES, "readwrite");
      transaction.onabort = () => failed(transaction.error);
      transaction.oncomplete = () => {
        this.channel.postMessage({ heads, bytes });
        this.send("saved", number, "");
      };
      const pieces = transaction.objectStore(PIECES);
      try {
        for (const [kind, path, offset, piece] of this.split(heads, bytes)) {
          if (kind === "append") {
            const last = pieces.openCursor(piecesOf(path), "prev");
            last.onsuccess = () => {
              const cursor = last.result;
              const size = cursor && /** @type {[string, number]} */ (cursor.key)[1] + cursor.value.data.length;
              if (size === offset) return;
              changedElsewhere = path;
              transaction.abort();
            };
          } else {
            pieces.delete(piecesOf(path));
          }
          if (kind !== "delete") pieces.put(piece, [path, offset]);
        }
      } catch (error) {
        transaction.onabort = () => failed(error);
        transaction.abort();
      }
    } catch (error) {
      failed(error);
    }
  }

  /** @param {Head[]} heads @param {Uint8Array} bytes @returns {[Head[0], string, number, Piece][]} */
  split(heads, bytes) {
    let end = 0;
    return heads.map(([kind, path, offset, size, modified]) => {
      end += size;
      return [kind, path, offset, { data: bytes.slice(end - size, end), modified }];
    });
  }

  /** @param {string} path @param {boolean} locked */
  setLock(path, locked) {
    if (locked) this.locks.add(path);
    else this.locks.delete(path);
    this.tellLocks();
  }

  tellLocks() {
    this.channel.postMessage({ tab: this.tab, locks: [...this.locks] });
  }

  askForLocks() {
    this.otherLocks.clear();
    this.send("locked");
    this.channel.postMessage({ asking: true });
  }

  /** @param {{ asking?: boolean, tab?: number, locks?: string[], heads?: Head[], bytes?: Uint8Array }} message */
  hear({ asking, tab, locks, heads, bytes }) {
    if (asking) this.tellLocks();
    if (tab && locks) {
      this.otherLocks.set(tab, locks);
      this.send("locked", ...[...this.otherLocks.values()].flat());
    }
    for (const [kind, path, offset, { data, modified }] of heads && bytes ? this.split(heads, bytes) : []) {
      if (!this.takeFile(path, offset, kind === "delete" ? undefined : data, modified)) this.load(path);
    }
  }
}
