"use strict";
const sections = [...document.querySelectorAll("section")];
const [back, forward, slider, text, spoken] = ["back", "forward", "slider", "text", "status"].map((id) =>
  document.getElementById(id),
);
const main = document.querySelector("main");
const SWIPE = 50;
let current = 0;
let touched = null;

function show(index) {
  current = Math.max(0, Math.min(sections.length - 1, index));
  sections.forEach((section, place) => section.classList.toggle("away", place !== current));
  const [heading, words] = sections[current].querySelectorAll("h2, h2 + p");
  slider.value = current;
  slider.setAttribute("aria-valuetext", heading.textContent);
  spoken.textContent = `${heading.textContent}. ${words?.textContent ?? ""}`;
  back.setAttribute("aria-disabled", current === 0);
  forward.setAttribute("aria-disabled", current === sections.length - 1);
}

back.onclick = () => show(current - 1);
forward.onclick = () => show(current + 1);
slider.oninput = () => show(Number(slider.value));
text.onclick = () => text.setAttribute("aria-pressed", document.body.classList.toggle("as-text"));

onkeydown = (event) => {
  const moves = { ArrowLeft: -1, PageUp: -1, ArrowRight: 1, PageDown: 1, Home: -Infinity, End: Infinity };
  const move = event.key === " " && !event.target.closest("button") ? 1 : moves[event.key];
  if (move && !(event.altKey || event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    show(current + move);
  }
};

// A click on the left third of the picture goes back, and anywhere else on it goes on.
main.onclick = (event) => {
  const picture = event.target.closest("svg")?.getBoundingClientRect();
  if (picture) show(current + (event.clientX < picture.left + picture.width / 3 ? -1 : 1));
};

// A finger that pans a zoomed page or scrolls a wide table is not swiping.
main.addEventListener("touchstart", (event) => {
  const table = event.target.closest(".tables > div");
  const pans = event.touches.length > 1 || visualViewport.scale > 1.01 || table?.scrollWidth > table?.clientWidth;
  touched = pans ? null : event.touches[0];
});
main.addEventListener("touchend", (event) => {
  if (!touched) return;
  const { clientX, clientY } = event.changedTouches[0];
  const [across, down] = [clientX - touched.clientX, clientY - touched.clientY];
  if (Math.abs(across) > Math.max(SWIPE, Math.abs(down))) show(current - Math.sign(across));
});

slider.max = sections.length - 1;
document.querySelector("nav").hidden = false;
show(0);
