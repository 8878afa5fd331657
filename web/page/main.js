// Joins the terminal, the storage and the page's buttons to the game in the worker.
import { Folder, lockFolder } from "./storage.js";
import { openTerminal } from "./terminal.js";
import { listenForTouches, toggleKeyboard } from "./touch.js";

const MOST_MEGABYTES = 200;
const element = (id) => document.getElementById(id);
const folder = new Folder((words) => {
  element("warning").textContent = words;
  element("warning").hidden = !words;
});
let terminal, worker;
let isPlaying = false;
let hasFailed = false;
const send = (...message) => worker.postMessage(message);

/** Words in place of the game; or, with none, the game. */
function cover(words, { progress = false, again = false } = {}) {
  if (hasFailed) return;
  isPlaying = !words;
  element("cover").hidden = isPlaying;
  element("words").textContent = words;
  element("progress").hidden = !progress;
  element("again").hidden = !again;
  for (const id of ["escape", "keyboard", "load"]) element(id).disabled = !isPlaying;
  element("download").disabled &&= !isPlaying;
  (isPlaying ? terminal : element("again")).focus();
}

function fail(cause) {
  cover(`The game could not run: ${cause}. Reload to try again; what was saved is kept.`);
  hasFailed = true;
}

/** What the worker may ask. Each waits for the one before, so a hit is stored before it is drawn. */
const requests = {
  progress(share) {
    element("progress").value = share;
    if (share >= 1 && !isPlaying) cover("Starting…", { progress: true });
  },
  store: (files) => folder.store(files),
  draw(text) {
    terminal.write(text);
    if (isPlaying) return;
    cover("");
    forgetLink();
  },
  copy(text) {
    navigator.clipboard.writeText(text).then(() => send("copied"), () => offerToCopy(text));
  },
  download(name, data) {
    const href = URL.createObjectURL(new Blob([data], { type: "application/zip" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  },
  ended: (words) => cover(words, { again: true }),
  failed: fail,
};

function offerToCopy(text) {
  const field = element("copy").querySelector("textarea");
  field.value = text;
  element("copy").showModal();
  field.select();
}

const link = () => [location.search, location.hash].map((part) => part.slice(1)).join("&");
/** So that a reload resumes, in place of following the link again. */
const forgetLink = () => history.replaceState(null, "", location.pathname);

async function load([file, ...others]) {
  if (!file || !isPlaying) return;
  if (others.length) return alert("Load one file at a time.");
  if (file.size > MOST_MEGABYTES * 2 ** 20) {
    return alert(`${file.name} is over the limit of ${MOST_MEGABYTES} MB.`);
  }
  try {
    send("load", file.name, new Uint8Array(await file.arrayBuffer()));
  } catch {
    alert(`${file.name} could not be read. If it is a folder, zip it first.`);
  }
}

function listen() {
  terminal.onData((text) => isPlaying && send("input", text, Date.now()));
  terminal.onResize(({ cols, rows }) => send("resize", cols, rows));
  listenForTouches(element("terminal"), terminal);

  const buttons = {
    again: () => send("again"),
    escape: () => terminal.input("\x1b"),
    keyboard: () => toggleKeyboard(terminal),
    download: () => send("download", `roguesweeper-${new Date().toISOString().slice(0, 10)}.zip`),
    load: () => element("file").click(),
  };
  for (const [id, press] of Object.entries(buttons)) element(id).onclick = press;
  element("file").onchange = ({ target }) => load([...target.files]).then(() => (target.value = ""));
  // Wherever a click lands, the keys go on reaching the game and not the browser.
  addEventListener("click", () => isPlaying && !element("copy").open && terminal.focus());
  addEventListener("drop", (event) => load([...event.dataTransfer.files]));
  addEventListener("hashchange", () => {
    send("follow", link());
    forgetLink();
  });
  document.addEventListener("visibilitychange", () => document.hidden && send("hidden"));
  addEventListener("beforeunload", (event) => {
    send("hidden");
    if (!element("warning").hidden && folder.isBehind) event.preventDefault();
  });
  // Asks the browser not to clear the folder when its disk runs low.
  addEventListener("click", () => navigator.storage?.persist().catch(() => {}), { once: true });
}

async function main() {
  // A file that missed the game would take the page's place.
  for (const type of ["dragover", "drop"]) addEventListener(type, (it) => it.preventDefault());
  const isLocked = await lockFolder(() =>
    cover("The game is in use in another tab. Close that one, and it will start here."),
  );
  cover("Loading…", { progress: true });
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onerror = (event) => fail(event.message ?? "a part of it did not arrive");
  let handled = Promise.resolve();
  worker.onmessage = ({ data: [name, ...values] }) => {
    handled = handled.then(() => requests[name](...values)).catch((error) => fail(error.message));
  };
  const opening = [folder.read(isLocked), openTerminal(element("terminal"))];
  const [files, opened] = await Promise.all(opening);
  terminal = window.terminal = opened; // Tests read the screen from it.
  send("start", files, terminal.cols, terminal.rows, link());
  listen();
}

main().catch((error) => fail(error.message));
