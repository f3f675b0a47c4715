// Only the browser knows how large the words are, so it shares them out among slides.
const WIDE = 1.45; // A picture of this shape goes under the words, not beside them.
const SMALLEST = 12; // pixels
const CODE_SMALLEST = 22;
const PICTURE_LOW = 340; // A wide picture shrinks to this height before its words are split,
const PICTURE_LOWEST = 260; // and to this before they are made smaller.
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

// The pieces of a block that holds code among other things, each as a block of its own.
function piecesOf(block) {
  let box = block;
  while (box.children.length === 1) box = box.firstElementChild;
  const hasOwnText = [...box.childNodes].some((node) => node.nodeValue?.trim());
  if (hasOwnText || !box.matches(":is(div, details):has(pre)")) return [];
  return [...box.children].map((child) => {
    const piece = block.cloneNode(false);
    piece.append(child);
    return piece;
  });
}

// Words that do not fit go on to another slide, and take a copy of their picture.
function fit(slide) {
  const main = slide.querySelector("main");
  const words = [...main.querySelectorAll(":scope > :not(.picture)")];
  const next = slide.cloneNode(true);
  const rest = next.querySelector("main");
  rest.replaceChildren(...rest.querySelectorAll(":scope > .picture"));
  const wide = main.querySelector(".wide img");
  const lowerPicture = (lowest) => {
    while (wide?.height > lowest && overflows(main)) wide.style.maxHeight = `${wide.height - 10}px`;
  };
  lowerPicture(PICTURE_LOW);
  while (words.length && overflows(main)) {
    if (words.length === 1) {
      const pieces = piecesOf(words[0]);
      if (!pieces.length) break;
      words.pop().replaceWith(...pieces);
      words.push(...pieces);
    } else {
      rest.prepend(words.pop());
    }
  }
  if (wide) wide.style.maxHeight = "";
  lowerPicture(PICTURE_LOWEST);
  if (overflows(main)) {
    main.classList.add("tight");
    shrink(main, SMALLEST, () => overflows(main));
  }
  if (rest.querySelector(":scope > :not(.picture)")) {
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
    image.style.aspectRatio = shape; // so that a copy has its height at once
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
