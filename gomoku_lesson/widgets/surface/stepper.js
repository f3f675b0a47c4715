// Back, Next, a play button with its speed, a slider, and a button for the whole screen.

import { button, html } from "./dom.js";

const SPEEDS = [1, 4, 20, 200, 1000];
const STEPS_A_SECOND = 1.5;

export class Stepper {
  step = 0;

  /** Calls `show(step)` at each move. */
  constructor(root, words, show) {
    this.show = show;
    this.bar = html(root, "div", { class: "gl-controls" });
    this.back = button(this.bar, `‹ ${words.back}`, () => this.go(this.step - 1), words.back);
    this.next = button(this.bar, `${words.next} ›`, () => this.go(this.step + 1), words.next);
    this.next.classList.add("gl-main");
    this.player = button(this.bar, "", () => this.toggle(), words.play);
    this.player.classList.add("gl-play");
    this.speed = html(this.bar, "select", { "aria-label": words.speed, title: words.speed });
    this.slider = html(this.bar, "input", { type: "range", min: 0, "aria-label": words.slider });
    this.slider.addEventListener("input", () => this.go(Number(this.slider.value)));
    this.position = html(this.bar, "span", { class: "gl-position" });
    if (document.fullscreenEnabled) {
      const enlarge = () => (document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen());
      button(this.bar, "⤢", enlarge, words.full_screen);
    }
    this.keys = {
      ArrowLeft: () => this.go(this.step - 1),
      ArrowRight: () => this.go(this.step + 1),
      Home: () => this.go(0),
      End: () => this.go(this.count - 1),
      " ": () => this.toggle(),
    };
  }

  start(count, step = 0) {
    this.count = count;
    this.slider.max = count - 1;
    this.speed.replaceChildren();
    for (const speed of SPEEDS.filter((each) => each === 1 || each * 4 < count)) {
      html(this.speed, "option", { value: speed }, `${speed}×`);
    }
    this.go(step);
  }

  go(step) {
    this.pause();
    this.move(step);
  }

  move(step) {
    this.slider.value = this.step = Math.max(0, Math.min(step, this.count - 1));
    // Not `disabled`, which would drop the keyboard's focus.
    this.back.setAttribute("aria-disabled", this.step === 0);
    this.next.setAttribute("aria-disabled", this.step === this.count - 1);
    this.show(this.step);
  }

  pause() {
    cancelAnimationFrame(this.request);
    this.request = null;
    this.player.setAttribute("aria-pressed", false);
  }

  toggle() {
    if (this.request) return this.pause();
    if (this.step === this.count - 1) this.move(0);
    this.player.setAttribute("aria-pressed", true);
    let [before, due] = [performance.now(), 1];
    const tick = (now) => {
      due += (Math.min(Math.max(now - before, 0), 250) / 1000) * STEPS_A_SECOND * this.speed.value;
      before = now;
      if (due >= 1) this.move(this.step + Math.floor(due));
      due %= 1;
      if (this.step === this.count - 1) this.pause();
      else this.request = requestAnimationFrame(tick);
    };
    this.request = requestAnimationFrame(tick);
  }
}
