// Only the browser knows how large the words are, so it shares them out among slides.
const WIDE = 1.45; // A picture of this shape goes under the words, not beside them.
const SMALLEST = 12; // pixels
const CODE_SMALLEST = 22;
const STEPS = {
  ArrowRight: 1, ArrowDown: 1, PageDown: 1, " ": 1, End: Infinity,
  ArrowLeft: -1, ArrowUp: -1, PageUp: -1, Home: -Infinity,
};

const isTooWide = (box) => box.scrollWidth > box.clientWidth;
const fontSize = (box) => parseFloat(getComputedStyle(box).fontSize);

function shrink(box, smallest, isTooLarge) {
  while (fontSize(box) > smallest && isTooLarge()) {
    box.style.fontSize = `${Math.ceil(fontSize(box)) - 1}px`;
  }
}

function overflows(main) {
  const code = [...main.querySelectorAll("pre")];
  const isTooHigh = () => main.scrollHeight > main.clientHeight;
  for (const pre of code) pre.style.fontSize = "";
  for (const pre of code) shrink(pre, CODE_SMALLEST, () => isTooWide(pre) || isTooHigh());
  return isTooHigh() || isTooWide(main) || code.some(isTooWide);
}

function fit(slide) {
  const main = slide.querySelector("main");
  const left = [];
  while (overflows(main) && main.children.length > 1) {
    left.unshift(main.removeChild(main.lastElementChild));
  }
  if (overflows(main)) {
    main.classList.add("tight");
    shrink(main, SMALLEST, () => overflows(main));
  }
  if (left.length) {
    const next = slide.cloneNode(true);
    const rest = document.createElement("main");
    rest.append(...left);
    next.querySelector("main").replaceWith(rest);
    slide.after(next);
    fit(next);
  }
}

function show(step = 0) {
  const slides = [...document.querySelectorAll("#deck > section")];
  const wanted = (parseInt(location.hash.slice(1)) || 1) + step;
  const number = Math.max(1, Math.min(wanted, slides.length));
  slides.forEach((slide, place) => (slide.hidden = place + 1 !== number));
  document.getElementById("place").value = `${number} / ${slides.length}`;
  history.replaceState(null, "", `#${number}`);
  document.body.style.setProperty("--scale", Math.min(innerWidth / 1280, innerHeight / 720));
}

addEventListener("load", () => {
  for (const image of document.querySelectorAll(".picture img")) {
    const shape = image.naturalWidth / image.naturalHeight;
    image.parentElement.classList.toggle("wide", shape > WIDE);
    // Its labels were drawn to be read at this height, so it takes a slide of its own if need be.
    image.style.setProperty("--usual", `${image.getAttribute("width") / shape}px`);
  }
  for (const folded of document.querySelectorAll("details")) folded.open = true;
  document.querySelectorAll("#deck > section").forEach(fit);
  show();
  addEventListener("resize", () => show());
  addEventListener("hashchange", () => show());
  addEventListener("keydown", (event) => {
    if (event.key in STEPS && !event.altKey && !event.metaKey) {
      event.preventDefault();
      show(STEPS[event.key]);
    }
  });
  document.getElementById("back").addEventListener("click", () => show(-1));
  document.getElementById("on").addEventListener("click", () => show(1));
});
