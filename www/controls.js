// Turns what the reader does into events, and shows the server's values in the controls.

const TYPING_PAUSE = 220;
const LONGEST_TEXT = 50000;
const typing = new Map();
const owned = ".workbench :is(input, select, textarea)[name]:not([type=file])";

function sliderValue(slider) {
  if (!("log" in slider.dataset)) return slider.value;
  const value = Number((10 ** slider.valueAsNumber).toPrecision(2));
  return String("whole" in slider.dataset ? Math.round(value) : value);
}

function show(control, text) {
  if (control.type === "radio") control.checked = control.value === text;
  else if (control.type === "checkbox") control.checked = text === "1";
  else if (control.type !== "range") {
    if (control.value !== text) control.value = text;
  } else {
    control.setAttribute("aria-valuetext", text);
    const value = text === "inf" ? Infinity : Number(text.replace(",", "."));
    if (!text || Number.isNaN(value) || Number(sliderValue(control)) === value) return;
    const position = "log" in control.dataset ? Math.log10(Math.max(value, 0)) : value;
    control.value = Math.min(control.max, Math.max(control.min, position));
  }
}

// `typed` names the box whose edit this reply answers: its text stays as the reader wrote it.
export function showValues(shown, isPending, typed) {
  for (const control of document.querySelectorAll(owned)) {
    const { name } = control;
    const editing = control === document.activeElement && control.matches("[type=text], textarea") && typed === name;
    if (name in shown && !isPending(name) && !typing.has(name) && !editing) show(control, shown[name]);
  }
}

export function bindControls(send) {
  function commit(name) {
    const { timer, text } = typing.get(name);
    clearTimeout(timer);
    typing.delete(name);
    if (text.length > LONGEST_TEXT) send({ file: new File([text], "Pasted text"), pasted: true });
    else send({ changes: { [name]: text } });
  }

  function sendInTurn(event) {
    [...typing.keys()].forEach(commit);
    send(event);
  }

  document.addEventListener("input", ({ target }) => {
    if (!target.matches(owned)) return;
    const { name } = target;
    if (target.type === "range") {
      const text = sliderValue(target);
      for (const control of target.parentElement.querySelectorAll("input")) show(control, text);
      sendInTurn({ changes: { [name]: text }, drag: true });
    } else if (target.matches("[type=text], textarea")) {
      clearTimeout(typing.get(name)?.timer);
      [...typing.keys()].filter((other) => other !== name).forEach(commit);
      typing.set(name, { text: target.value, timer: setTimeout(commit, TYPING_PAUSE, name) });
      document.body.toggleAttribute("data-busy", true);
    } else {
      sendInTurn({ changes: { [name]: target.type === "checkbox" ? String(+target.checked) : target.value } });
    }
  });

  document.addEventListener("change", ({ target }) => {
    if (typing.has(target.name)) commit(target.name);
    if (target.type === "file" && target.files.length) {
      sendInTurn({ file: target.files[0] });
      target.value = "";
    }
  });

  document.addEventListener("click", (click) => {
    const target = click.target.closest("button[type=button], a[data-press]");
    for (const menu of document.querySelectorAll(".save[open]")) {
      if (target || !menu.contains(click.target)) menu.open = false;
    }
    if (!target || click.ctrlKey || click.metaKey) return;
    const { press, export: kind, experiment } = target.dataset;
    if (press && press !== "play") {
      click.preventDefault();
      target.closest("[popover]")?.hidePopover();
      sendInTurn({ press });
    } else if (kind) sendInTurn({ export: kind, chart: target.closest("figure")?.dataset.chart ?? "" });
    else if (experiment) sendInTurn({ experiment: { do: experiment, value: target.value } });
    else if (target.name) sendInTurn({ changes: { [target.name]: target.value || null } });
  });

  document.addEventListener("submit", (submit) => {
    submit.preventDefault();
    const fields = Object.fromEntries(new FormData(submit.target, submit.submitter));
    sendInTurn({ experiment: { ...fields, do: submit.target.dataset.experiment } });
  });

  // On a log scale, one notch may round to the same value; a key press should always change it.
  document.addEventListener("keydown", (key) => {
    const slider = key.target;
    const step = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 }[key.key];
    if (!step || !slider.matches("[type=range][data-log]")) return;
    key.preventDefault();
    const before = sliderValue(slider);
    for (let tries = 0; tries < 40 && sliderValue(slider) === before; tries++) slider.stepUp(step);
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  });
}
