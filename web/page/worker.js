// Runs Python, away from the page's own thread. Both sides send [name, ...arguments].
import { downloadBytes, lockFile } from "./built.js";
import createPyodideModule from "./pyodide.asm.js";
import { loadPyodide } from "./pyodide.js";

const [HOME, GAME, LIBRARIES, DOWNLOADS, DROPPED] = [
  "/player", "/game", "/libraries.zip", "/downloads", "/dropped",
];
const tell = (...message) => postMessage(message);
const fail = (error) => tell("failed", String(error?.message ?? error).trim().split("\n").pop());

// Pyodide fetches its own files, tells of no progress, and hangs if its WebAssembly is missing.
const plainFetch = fetch;
let bytesLoaded = 0;
self.fetch = async (address, options) => {
  const name = String(address).split("/").pop();
  const response = await plainFetch(address, options).catch(() => null);
  if (!response?.ok) {
    const error = new Error(`${name} did not arrive (${response?.status ?? "no connection"})`);
    fail(error);
    throw error;
  }
  const count = (chunk) => tell("progress", (bytesLoaded += chunk.length) / downloadBytes);
  response.clone().body.pipeTo(new WritableStream({ write: count })).catch(fail);
  const type = "application/wasm";
  const isMistyped = name.endsWith(".wasm") && response.headers.get("Content-Type") !== type;
  return isMistyped ? new Response(response.body, { headers: { "Content-Type": type } }) : response;
};

async function loadPython() {
  const bytesOf = async (name) => new Uint8Array(await (await fetch(name)).arrayBuffer());
  const [python, libraries, ...archives] = await Promise.all([
    loadPyodide({
      indexURL: new URL(".", location.href).href,
      lockFileContents: lockFile,
      createPyodideModule,
      env: {
        ROGUESWEEPER_HOME: HOME,
        PYTHONDONTWRITEBYTECODE: "1",
        TEXTUAL_COLOR_SYSTEM: "truecolor",
        TEXTUAL_FPS: "240",
      },
    }),
    ...["libraries.zip", "extensions.zip", "game.zip"].map(bytesOf),
  ]);
  python.FS.writeFile(LIBRARIES, libraries);
  for (const archive of archives) python.unpackArchive(archive, "zip", { extractDir: GAME });
  for (const folder of [HOME, DOWNLOADS, DROPPED]) python.FS.mkdirTree(folder);
  python.FS.chdir(DOWNLOADS);
  python.runPython(`import gc, sys; gc.disable(); sys.path[:0] = "${GAME}", "${LIBRARIES}"`);
  return python;
}

/** The `Page` of host/page.py. */
function pageFor({ FS }) {
  const fileAt = (name) => {
    const path = `${HOME}/${name}`;
    if (!FS.analyzePath(path).exists) return { name };
    return { name, data: FS.readFile(path), modified: +FS.stat(path).mtime };
  };
  return {
    draw: (text) => tell("draw", text),
    store: (...names) => tell("store", names.map(fileAt)),
    copy: (text) => tell("copy", text),
    download: (path) => tell("download", path.split("/").pop(), FS.readFile(path)),
    ended: (words) => tell("ended", words),
  };
}

const loading = loadPython();
loading.catch(fail);
let python, host;

const handlers = {
  async start(files, columns, rows, link) {
    python = await loading;
    for (const { name, data, modified } of files) {
      const path = `${HOME}/${name}`;
      python.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      python.FS.writeFile(path, data);
      python.FS.utime(path, modified, modified);
    }
    host = python.pyimport("web.host.main").Host(pageFor(python), columns, rows);
    host.run(link).catch(fail);
  },
  input: (text, typedAt) => host.input(text, Math.max(0, Date.now() - typedAt) / 1000),
  load(name, data) {
    python.FS.writeFile(`${DROPPED}/${name}`, data);
    host.load(`${DROPPED}/${name}`);
  },
};

let handled = Promise.resolve();
onmessage = ({ data: [name, ...values] }) => {
  const handle = () => (name in handlers ? handlers[name](...values) : host[name](...values));
  handled = handled.then(handle).catch(fail);
};
