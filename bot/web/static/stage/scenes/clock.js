import { disc } from "../../art/shapes.js";
import { html, svg } from "../../dom.js";

const URGENT = 5;

/** Counts down by itself from the last word that it had from the bot. */
export class Clock {
  #digits = html("strong");
  #ring = svg("circle.left", { r: 44, pathLength: 1 });
  #timer;
  element = html(
    ".clock",
    { role: "timer" },
    svg("svg", { viewBox: "-50 -50 100 100" }, disc("track", 44), this.#ring),
    this.#digits,
  );

  set(clock) {
    clearInterval(this.#timer);
    this.element.hidden = !clock;
    if (!clock) return;
    const since = performance.now();
    const tick = () => {
      const left = Math.max(
        0,
        clock.left - (clock.running ? (performance.now() - since) / 1000 : 0),
      );
      const seconds = Math.ceil(left);
      const minutes = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
      this.#digits.textContent = seconds < 100 ? seconds : minutes;
      this.#ring.style.strokeDashoffset = 1 - Math.min(1, left / clock.of);
      this.element.classList.toggle("long", seconds >= 100);
      this.element.classList.toggle("urgent", clock.running && left <= URGENT);
      if (!left) clearInterval(this.#timer);
    };
    tick();
    if (clock.running) this.#timer = setInterval(tick, 200);
  }
}
