// The terminal in the page: its font and size, and which keys it leaves to the browser.
import { FitAddon } from "./addon-fit.js";
import { WebglAddon } from "./addon-webgl.js";
import { Terminal } from "./xterm.js";

const FONTS = ['1em "Game Mono"', 'bold 1em "Game Mono"', '1em "Game Symbols"'];
const [SMALLEST, ROOMY] = [{ cols: 80, rows: 24 }, { cols: 120, rows: 40 }];
const [USUAL_PIXELS, FEWEST_PIXELS] = [16, 5];
// Reloading, full screen, the tools, pasting, the address bar, zooming, and going between tabs.
const BROWSER_KEYS = /^(F5|F11|F12|ctrl\+[-+=0-9vVltwn]|ctrl\+(Tab|PageUp|PageDown))$/;

export async function openTerminal(element) {
  await Promise.all(FONTS.map((font) => document.fonts.load(font)));
  const terminal = new Terminal({
    fontFamily: '"Game Mono", "Game Symbols", monospace',
    scrollback: 0,
    altClickMovesCursor: false,
    drawBoldTextInBrightColors: false,
    rescaleOverlappingGlyphs: true,
    theme: { background: getComputedStyle(document.body).backgroundColor },
  });
  terminal.open(element);
  useWebgl(terminal);
  followSize(terminal, element);
  terminal.attachCustomKeyEventHandler(
    (event) => !BROWSER_KEYS.test((event.ctrlKey && !event.altKey ? "ctrl+" : "") + event.key),
  );
  // The right button flags, and the middle one would paste on Linux.
  for (const type of ["contextmenu", "auxclick", "mouseup"]) {
    element.addEventListener(type, (event) => event.preventDefault(), { capture: true });
  }
  return terminal;
}

/** The other renderer leaves seams between block glyphs. */
function useWebgl(terminal) {
  try {
    const webgl = new WebglAddon();
    webgl.onContextLoss(() => webgl.dispose());
    terminal.loadAddon(webgl);
  } catch {
    // There is no WebGL here.
  }
}

/** The type grows while the roomy layout fits, and shrinks until the smallest does. */
function followSize(terminal, element) {
  const addon = new FitAddon();
  terminal.loadAddon(addon);
  const roomAt = (pixels) => {
    terminal.options.fontSize = pixels;
    return addon.proposeDimensions();
  };
  const fit = () => {
    const usual = roomAt(USUAL_PIXELS);
    if (!(usual?.cols && usual.rows)) return;
    const scale = (size) => Math.min(usual.cols / size.cols, usual.rows / size.rows);
    let pixels = Math.ceil(USUAL_PIXELS * Math.min(scale(SMALLEST), Math.max(1, scale(ROOMY))));
    const isCramped = ({ cols, rows }) => cols < SMALLEST.cols || rows < SMALLEST.rows;
    while (isCramped(roomAt(Math.max(pixels, FEWEST_PIXELS))) && pixels > FEWEST_PIXELS) {
      pixels -= 0.25;
    }
    addon.fit();
  };
  fit();
  new ResizeObserver(fit).observe(element);
}
