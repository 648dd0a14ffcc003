import { html } from "../dom.js";

const NARROW = 480;

/** A stage inside an ordinary page: as wide as its place, and compact where that is narrow. */
export function fitted(stage) {
  const screen = html(".screen", stage.element);
  const fit = () => {
    const width = screen.clientWidth;
    const scale = stage.fit(width < NARROW ? "compact" : "full", width);
    screen.style.height = `${stage.element.offsetHeight * scale}px`;
  };
  // In the next frame, since the height set here is itself being watched.
  const observer = new ResizeObserver(() => requestAnimationFrame(fit));
  observer.observe(screen);
  observer.observe(stage.element);
  return screen;
}
