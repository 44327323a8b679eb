// Playing through a sequence, and the keys for tabs and for presenting.

const PACE = 650;
let player = 0;

const button = (name) => document.getElementById(`${name}-button`);

export function showPlayer() {
  if (player && !button("play")) stop();
  if (button("play")) button("play").textContent = player ? "Pause" : "Play";
}

function stop() {
  clearInterval(player);
  player = 0;
  showPlayer();
}

export function bindKeys(connection) {
  function toggle() {
    if (player) return stop();
    connection.send({ press: "play" });
    player = setInterval(() => {
      if (!connection.idle) return;
      if (button("next")?.ariaDisabled) stop();
      else connection.send({ press: "play" });
    }, PACE);
    showPlayer();
  }

  document.addEventListener("click", ({ target }) => {
    if (target === button("play")) toggle();
    else if (player && target.matches("#first-button, #back-button, #next-button")) stop();
  });

  document.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (event.altKey || event.ctrlKey || event.metaKey || document.querySelector(":popover-open")) return;
    const presenting = document.body.dataset.mode === "present";
    const stepper = { ArrowRight: "next", PageDown: "next", ArrowLeft: "back", PageUp: "back", Home: "first" }[key];
    if (key === "Escape" && target.closest(".save[open]")) target.closest(".save").open = false;
    else if (key === "Escape" && presenting) document.getElementById("leave").click();
    else if (target.matches("input, select, textarea")) return;
    else if (presenting && button(stepper)) {
      event.preventDefault();
      button(stepper).click();
    } else if (presenting && key === " " && button("play") && !target.matches("button:not([role=tab]), summary, a")) {
      event.preventDefault();
      toggle();
    } else if (target.role === "tab" && key.startsWith("Arrow")) {
      (stepper === "next" ? target.nextElementSibling : target.previousElementSibling)?.focus();
    }
  });
}
