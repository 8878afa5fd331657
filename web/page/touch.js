// Fingers as a mouse: a tap is the left button, a long press the right, and a drag points and scrolls.
const LONG_PRESS_MS = 400;
const SLOP_PIXELS = 10;
const [LEFT, RIGHT, MOTION, WHEEL_UP, WHEEL_DOWN] = [0, 2, 35, 64, 65];

export function listenForTouches(element, terminal) {
  const screen = element.querySelector(".xterm-screen");
  let press = null;

  const report = (button, { clientX, clientY }, end = "M") => {
    const box = screen.getBoundingClientRect();
    const place = (share, cells) => Math.min(cells, Math.max(1, Math.ceil(share * cells)));
    const column = place((clientX - box.left) / box.width, terminal.cols);
    const row = place((clientY - box.top) / box.height, terminal.rows);
    terminal.input(`\x1b[<${button};${column};${row}${end}`);
  };
  const click = (button, point) => ["M", "m"].forEach((end) => report(button, point, end));
  const spend = () => {
    clearTimeout(press?.timer);
    if (press) press.isSpent = true;
  };
  const on = (type, handle) =>
    element.addEventListener(type, (event) => event.pointerType === "touch" && handle(event));

  on("pointerdown", (event) => {
    spend();
    if (!event.isPrimary) return void (press = null); // A second finger zooms.
    const flag = () => {
      spend();
      click(RIGHT, event);
    };
    press = { start: event, scrolledAt: event.clientY, timer: setTimeout(flag, LONG_PRESS_MS) };
    report(MOTION, event);
  });
  on("pointermove", (event) => {
    if (!press) return;
    const { clientX, clientY } = press.start;
    press.isDrag ||= Math.hypot(event.clientX - clientX, event.clientY - clientY) > SLOP_PIXELS;
    if (!press.isDrag) return;
    spend();
    report(MOTION, event);
    const travel = event.clientY - press.scrolledAt;
    if (Math.abs(travel) > (2 * screen.clientHeight) / terminal.rows) {
      report(travel > 0 ? WHEEL_UP : WHEEL_DOWN, press.start);
      press.scrolledAt = event.clientY;
    }
  });
  on("pointerup", (event) => {
    // If the page was too busy for the timer, a long press must still not dig.
    const isLong = press && event.timeStamp - press.start.timeStamp >= LONG_PRESS_MS;
    if (press && !press.isSpent) click(isLong ? RIGHT : LEFT, press.start);
    spend();
  });
  on("pointercancel", spend);
  // Otherwise the browser would follow each tap with a click of its own.
  element.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());

  // The keyboard on the screen would cover the game, so it comes only when it is asked for.
  terminal.textarea.inputMode = "none";
}

export function toggleKeyboard(terminal) {
  terminal.blur();
  terminal.textarea.inputMode = terminal.textarea.inputMode === "none" ? "text" : "none";
  terminal.focus();
}
