// Runs Python, one request at a time. `engine.js` is the other end.

/**
 * @typedef {object} Contents
 * @property {Record<string, [address: string, bytes: number]>} parts
 * @property {Record<string, string>} lateModules the pack of each
 * @property {object} lock Pyodide's description of itself
 */
const CONTENTS = /** @type {Contents} */ (/* filled in by make24 site */ {});
const DOWNLOAD_SHARE = 0.9; // of the wait; the rest is Python starting
const NOT_SERVED = [403, 404, 410];

/** A file that did not arrive. */
class Lost extends Error {}

/** A file that the host lacks, or has damaged. The message is its path in the site. */
class Faulty extends Error {}

const realFetch = fetch.bind(globalThis);
/** @param {string} name */
const addressOf = (name) => new URL(CONTENTS.parts[name][0], location.href).href;
/** @param {string} name */
const faulty = (name) => new Faulty(`files/${addressOf(name).split("/").at(-1)}`);

/** Each of these parts, uncompressed. @param {string[]} names */
function download(names) {
  const total = names.reduce((sum, name) => sum + CONTENTS.parts[name][1], 0);
  let loaded = 0;
  postMessage({ share: 0 });
  /** @param {string} name @param {RequestCache} cache */
  async function one(name, cache) {
    const reply = await realFetch(addressOf(name), { cache });
    if (NOT_SERVED.includes(reply.status)) throw faulty(name);
    if (!reply.ok || !reply.body) throw new Lost();
    const counter = new TransformStream({
      transform(chunk, next) {
        loaded += chunk.length;
        postMessage({ share: DOWNLOAD_SHARE * Math.min(loaded / total, 1) });
        next.enqueue(chunk);
      },
    });
    // It is read to its end first, so that a cut connection is not taken for damage.
    const packed = await new Response(reply.body.pipeThrough(counter)).arrayBuffer();
    const content = new Response(packed).body?.pipeThrough(new DecompressionStream("gzip"));
    try {
      return new Uint8Array(await new Response(content).arrayBuffer());
    } catch {
      throw faulty(name);
    }
  }
  // The browser's cache may hold what the host had in the middle of an upload.
  const parts = names.map((name) => one(name, "default").catch(() => one(name, "reload")));
  return Promise.all(parts).catch(lost);
}

/** @param {unknown} error @returns {never} */
function lost(error) {
  throw error instanceof Faulty ? error : new Lost();
}

async function start() {
  if (!globalThis.WebAssembly || !globalThis.DecompressionStream) throw new Error("too old");
  const [[wasm, python, game], loader, runtime] = await Promise.all([
    download(["wasm", "python", "make24"]),
    import(addressOf("loader")).catch(lost),
    import(addressOf("runtime")).catch(lost),
  ]);
  // Pyodide takes its two large files only by fetching them, and hangs if one does not compile.
  const module = await WebAssembly.compile(wasm);
  globalThis.fetch = async (address) => new Response(`${address}`.endsWith(".zip") ? python : null);
  WebAssembly.instantiateStreaming = async (_, imports) => ({
    module,
    instance: await WebAssembly.instantiate(module, imports),
  });
  const pyodide = await loader.loadPyodide({
    indexURL: new URL(".", location.href).href,
    lockFileContents: CONTENTS.lock,
    createPyodideModule: runtime.default,
    env: { PYTHONPATH: "/make24.zip" },
    /** @param {any} files */
    fsInit: (files) => files.writeFile("/make24.zip", game),
  });
  const { Worker } = pyodide.pyimport("make24.web.site.in_browser");
  return Worker(JSON.stringify(CONTENTS.lateModules));
}

const started = start();
const added = new Set();

/** @param {{route: string, body: string, language: string}} request */
async function answer({ route, body, language }) {
  const python = await started;
  /** @param {string} overdue */
  const onStart = (overdue) => postMessage({ overdue });
  for (;;) {
    const outcome = python.answer(route, body, language, onStart);
    if (typeof outcome !== "string") {
      const [status, type, content] = outcome.toJs();
      outcome.destroy();
      return { status, type, content };
    }
    const packs = [...new Set([outcome, "library"])].filter((pack) => !added.has(pack));
    for (const [place, content] of (await download(packs)).entries()) {
      python.add(packs[place], content);
      added.add(packs[place]);
    }
  }
}

addEventListener("message", async ({ data }) => {
  try {
    postMessage({ reply: await answer(data) });
  } catch (error) {
    if (error instanceof Lost) return postMessage({ failure: "lost" });
    if (error instanceof Faulty) return postMessage({ failure: "faulty", file: error.message });
    console.error(error);
    const hasStarted = await started.then(Boolean, () => false);
    postMessage({ failure: hasStarted ? "broken" : "unsupported" });
  }
});
