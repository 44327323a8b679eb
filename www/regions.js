// Puts the server's HTML on the page. During a drag, what is out of sight waits for the first pause.

import { morph } from "./morph.js";

const below = document.getElementById("more");
const notices = document.getElementById("notices");
let inSight = true;
let holding = false;
let waiting = null;
let timer = 0;

function catchUp() {
  if (waiting !== null) morph(below, waiting);
  waiting = null;
}

function hold(slider) {
  holding = slider;
  notices.style.setProperty("--held-height", holding ? `${notices.offsetHeight}px` : "auto");
  if (!holding) catchUp();
}

export function showRegions(regions) {
  for (const [id, html] of Object.entries(regions)) {
    if (id === below.id) waiting = html ?? "";
    else morph(document.getElementById(id), html ?? "");
  }
  clearTimeout(timer);
  if (holding && !inSight) timer = setTimeout(catchUp, 80);
  else catchUp();
}

// The top edge of a card may peek in; its heading does not change during a drag.
new IntersectionObserver((entries) => (inSight = entries.at(-1).isIntersecting), { rootMargin: "0px 0px -36px" }).observe(below);
addEventListener("pointerdown", ({ target }) => hold(target.type === "range"));
for (const name of ["pointerup", "pointercancel"]) addEventListener(name, () => hold(false));
