// Downloads Python and the program, with a progress bar, and starts them.

/**
 * @typedef {object} Site What the build wrote into the page.
 * @property {string} runtime The folder of Pyodide's files.
 * @property {string} stdlib
 * @property {string} program
 * @property {Record<string, number>} sizes Each large download's size in bytes, once unpacked.
 * @property {Record<string, string>} fonts Each face's file.
 * @property {import("./speaker.js").SoundBank} sounds
 */

/** A failure that has a message for the player. */
export class CannotStart extends Error {}

// The page holds these two, since early.js needs them even if this file never comes.
const { downloadFailed: DOWNLOAD_FAILED, tooOld: TOO_OLD } = document.getElementById("reason")?.dataset ?? {};
const STALL_SECONDS = 45;

/** @param {string} file */
const addressOf = (file) => new URL(file, document.baseURI).href;

/** Resolves once the whole file has come. @param {string} file @param {number} size
 * @param {(bytes: number) => void} onBytes @returns {Promise<Response>} */
async function download(file, size, onBytes) {
  const stop = new AbortController();
  let timer = setTimeout(() => stop.abort(), STALL_SECONDS * 1000);
  try {
    const response = await fetch(addressOf(file), { signal: stop.signal });
    const reader = response.clone().body?.getReader();
    let left = size;
    for (let piece = await reader?.read(); piece?.value; piece = await reader?.read()) {
      left -= piece.value.length;
      onBytes(piece.value.length);
      clearTimeout(timer);
      timer = setTimeout(() => stop.abort(), STALL_SECONDS * 1000);
    }
    if (!response.ok || left) throw new Error(`${file}: status ${response.status}, ${left} bytes short`);
    // A .bin is gzip that we unpack ourselves, so that it is small whatever the host does.
    return file.endsWith(".bin") ? new Response(response.body?.pipeThrough(new DecompressionStream("gzip"))) : response;
  } catch (cause) {
    throw new CannotStart(DOWNLOAD_FAILED, { cause });
  } finally {
    clearTimeout(timer);
  }
}

/** Pyodide fetches its own files, and waits for ever if it cannot have or compile one. So while it starts, it is
 * handed our downloads, and its compiling is watched.
 * @param {Site} site @param {Map<string, Promise<Response>>} downloads
 * @returns {Promise<import("pyodide").PyodideAPI>} */
async function startPython(site, downloads) {
  const [loader, core] = await Promise.all(
    ["pyodide.js", "pyodide.asm.js"].map((name) => import(addressOf(site.runtime + name))),
  ).catch((cause) => {
    throw new CannotStart(cause instanceof SyntaxError ? TOO_OLD : DOWNLOAD_FAILED, { cause });
  });
  const [realFetch, realInstantiate] = [window.fetch, WebAssembly.instantiateStreaming];
  try {
    return await new Promise((resolve, reject) => {
      window.fetch = (address, options) => downloads.get(String(address)) ?? realFetch(address, options);
      WebAssembly.instantiateStreaming = async (source, imports) => {
        const response = await source;
        const typed = response.headers.get("Content-Type") === "application/wasm"; // not every host knows the type
        const made = typed
          ? realInstantiate(response, imports)
          : WebAssembly.instantiate(await response.arrayBuffer(), imports);
        made.catch((cause) => reject(new CannotStart(TOO_OLD, { cause })));
        return made;
      };
      Promise.all(downloads.values()).catch(reject);
      const settings = {
        indexURL: addressOf(site.runtime),
        stdLibURL: addressOf(site.stdlib),
        lockFileURL: addressOf(`${site.runtime}pyodide-lock.json`),
        createPyodideModule: core.default,
      };
      loader.loadPyodide(settings).then(resolve, reject);
    });
  } finally {
    [window.fetch, WebAssembly.instantiateStreaming] = [realFetch, realInstantiate];
  }
}

/** @param {Site} site */
async function loadFonts(site) {
  const faces = Object.entries(site.fonts).map(([face, file]) => new FontFace(face, `url("${addressOf(file)}")`));
  for (const face of faces) document.fonts.add(face);
  await Promise.all(faces.map((face) => face.load())).catch((cause) => {
    throw new CannotStart(DOWNLOAD_FAILED, { cause });
  });
}

/** Python, ready to import Potshot. @param {Site} site @param {HTMLProgressElement} bar */
export async function loadPython(site, bar) {
  if (!window.WebAssembly || !window.DecompressionStream || !CanvasRenderingContext2D.prototype.roundRect) throw new CannotStart(TOO_OLD);
  const files = Object.entries(site.sizes);
  bar.max = 1.1 * files.reduce((sum, [, size]) => sum + size, 0); // the last tenth is Python starting
  bar.value = 0;
  const downloads = new Map(
    files.map(([file, size]) => [addressOf(file), download(file, size, (bytes) => (bar.value += bytes))]),
  );
  const all = [startPython(site, downloads), loadFonts(site), Promise.all(downloads.values())];
  const python = /** @type {import("pyodide").PyodideAPI} */ ((await Promise.all(all))[0]);
  const program = await /** @type {Promise<Response>} */ (downloads.get(addressOf(site.program)));
  python.FS.writeFile("/program.zip", new Uint8Array(await program.arrayBuffer()));
  return python;
}
