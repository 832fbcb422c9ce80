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
const OPENING_SECONDS = 10;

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

/** Null where the browser refuses one, as it may when it refuses storage. */
function openChannel() {
  try {
    return new BroadcastChannel(NAME);
  } catch {
    return null;
  }
}

/** @returns {Promise<IDBDatabase | null>} */
async function openDatabase() {
  try {
    const request = indexedDB.open(NAME, 1);
    request.onupgradeneeded = () => request.result.createObjectStore(PIECES);
    return await finished(request);
  } catch {
    return null;
  }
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
    /** Why the last write to each file failed, if it did. @type {Map<string, unknown>} */
    this.failures = new Map();
    this.channel = openChannel();
    this.channel?.addEventListener("message", ({ data }) => this.hear(data));
    this.opening = openDatabase();
    this.askForLocks();
    // A tab that has crashed gives up no lock, so ask again whenever the player comes back to this one.
    document.addEventListener("visibilitychange", () => document.hidden || this.askForLocks());
    addEventListener("pagehide", () => this.channel?.postMessage({ tab: this.tab, locks: [] }));
    addEventListener("pageshow", () => this.tellLocks());
  }

  /** Hands Python every saved file. If they cannot be read nothing is written either, so that they stay as they are. */
  async start() {
    // Counted from now: while Python was starting, the answer could not get through.
    const late = new Promise((resolve) => setTimeout(resolve, OPENING_SECONDS * 1000, null));
    this.use(await Promise.race([this.opening, late]));
    await this.load().catch(() => (this.database = null));
  }

  /** @param {IDBDatabase | null} database */
  use(database) {
    this.database = database;
    // Safari closes it under a page that was in the background, and every browser does when its data is cleared.
    database?.addEventListener("close", async () => this.use(await openDatabase()));
    database?.addEventListener("versionchange", () => database.close()); // or a later Potshot could not upgrade it
  }

  /** Hands Python every saved file, or one. @param {string} [path] */
  async load(path) {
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
      if (changedElsewhere && !this.failures.has(changedElsewhere)) {
        await this.load(changedElsewhere).catch(() => {}); // Python then saves its own version beside that one
        this.send("saved", number, "");
        return;
      }
      const cause = changedElsewhere ? this.failures.get(changedElsewhere) : error;
      for (const [, path] of heads) this.failures.set(path, cause);
      this.send("saved", number, reasonFor(cause));
    };
    try {
      if (!this.database) throw new Error("No database");
      const transaction = this.database.transaction(PIECES, "readwrite");
      transaction.onabort = () => failed(transaction.error);
      transaction.oncomplete = () => {
        for (const [, path] of heads) this.failures.delete(path);
        this.channel?.postMessage({ heads, bytes });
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
        if (heads.every(([kind]) => kind !== "append")) transaction.commit(); // now, in case the page is closing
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
    this.channel?.postMessage({ tab: this.tab, locks: [...this.locks] });
  }

  askForLocks() {
    this.otherLocks.clear();
    this.send("locked");
    this.channel?.postMessage({ asking: true });
  }

  /** @param {{ asking?: boolean, tab?: number, locks?: string[], heads?: Head[], bytes?: Uint8Array }} message */
  hear({ asking, tab, locks, heads, bytes }) {
    if (asking) this.tellLocks();
    if (tab && locks) {
      this.otherLocks.set(tab, locks);
      this.send("locked", ...[...this.otherLocks.values()].flat());
    }
    for (const [kind, path, offset, { data, modified }] of heads && bytes ? this.split(heads, bytes) : []) {
      if (!this.takeFile(path, offset, kind === "delete" ? undefined : data, modified)) this.load(path).catch(() => {});
    }
  }
}
