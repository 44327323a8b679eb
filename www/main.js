// The page: it sends events, and shows what the server replies. It holds no statistics.

import { Connection } from "./connection.js";
import { bindControls, showValues } from "./controls.js";
import { bindHover } from "./hover.js";
import { bindKeys, showPlayer } from "./keys.js";
import { showRegions } from "./regions.js";
import { browserKey, setAddress, stateBeforeReload, store, stored, storedNames } from "./storage.js";

const byId = (id) => document.getElementById(id);
const STATUS = { reconnecting: "Reconnecting… Your settings and data are kept.", working: "Working…" };
let state = stateBeforeReload();
let shown = {};
let link = location.search;
const uploads = {};
let sizes;
let showRoom = location.hash === "#room";

// The plotting areas, in ems, so that the server can fit ticks and labels. These mirror the stylesheet.
function measure() {
  const em = parseFloat(getComputedStyle(byId("hero")).fontSize);
  const widths = [byId("hero").offsetWidth, byId("side").offsetWidth, (byId("more").firstChild ?? byId("side")).offsetWidth];
  const tall = (byId("hero").querySelector(".plot > svg")?.clientHeight ?? 0) / em || (innerWidth < 800 ? 10 : 18);
  const heights = [tall, innerWidth < 800 ? 13 : tall, 13];
  return widths.map((width, i) => [width / em - 5.6, heights[i]].map((ems) => Math.min(200, Math.max(8, Math.round(ems)))));
}

function refit() {
  const now = measure();
  if (String(now) !== String(sizes) && document.body.dataset.mode !== "student") connection.send({ sizes: (sizes = now) });
}

function opening() {
  const code = new URLSearchParams(link).get("class");
  const kept = code && stored(`experiment:${code}`);
  const experiment = kept ? { do: "resume", ...kept } : { key: browserKey() };
  sizes = measure();
  const files = Object.entries(uploads).map(([tab, { file, pasted }]) => ({ restore: tab, file, pasted }));
  return [...files, { opening: true, link, state, sizes, experiment, base: location.origin + location.pathname }];
}

function patched(old, changes) {
  return Object.fromEntries(Object.entries({ ...old, ...changes }).filter(([, value]) => value !== null));
}

function save({ name, type, content }) {
  const blob = new Blob([Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0))], { type });
  const anchor = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60000);
}

// The clipboard API needs HTTPS, which a laptop serving a room does not have.
function copyShared() {
  const code = byId("shared").querySelector("code");
  getSelection().selectAllChildren(code);
  byId("shared").firstElementChild.prepend(document.execCommand("copy") ? "Copied. " : "Selected, ready to copy. ");
}

function receive(reply, event) {
  if (reply.state) {
    state = patched(event?.opening ? {} : state, reply.state);
    shown = patched(event?.opening ? {} : shown, reply.shown);
  }
  showRegions(reply.regions ?? {});
  if (event) byId("refused").textContent = reply.refused ?? "";
  if (reply.page) {
    const { tab, ...flags } = reply.page;
    if (tab && document.querySelector("main").dataset.tab !== tab) document.querySelector("main").dataset.tab = tab;
    for (const [name, value] of Object.entries(flags)) if (document.body.dataset[name] !== value) document.body.dataset[name] = value;
    document.body.removeAttribute("data-loading");
  }
  showValues(shown, (name) => connection.isPending(name), Object.keys(event?.changes ?? {})[0] ?? (event ? null : document.activeElement.name));
  showPlayer();
  if (reply.keep) store(`experiment:${reply.keep.code}`, reply.keep);
  if (reply.forget) store(`experiment:${reply.forget}`, null);
  if (reply.keep && event?.experiment?.do === "start") byId("classes").togglePopover(false);
  if (reply.link) setAddress((link = reply.link), state);
  if (reply.accepted) uploads[state.tab] = event;
  if (reply.download) save(reply.download);
  if (reply.shared) byId("shared").innerHTML = reply.shared;
  if (reply.copy) copyShared();
  if (showRoom && byId("welcome").firstChild) showRoom = byId("room").showPopover();
  if (reply.page && event && !event.drag && (event.opening || !event.sizes)) refit();
}

function status(name) {
  if (document.body.dataset.status === name) return;
  document.body.dataset.status = name;
  byId("status").textContent = STATUS[name] ?? "";
}

const connection = new Connection({ opening, receive, status, listening: () => /[?&](class|join)=/.test(link) });
bindControls((event) => connection.send(event));
bindKeys(connection);
bindHover();

let resizing;
addEventListener("resize", () => {
  clearTimeout(resizing);
  resizing = setTimeout(refit, 200);
});
byId("share").addEventListener("toggle", () => byId("shared").replaceChildren());
byId("classes").addEventListener("beforetoggle", () => {
  const left = storedNames("experiment:").filter((code) => code !== state.class);
  const back = (code) => Object.assign(document.createElement("a"), { href: `?class=${code}`, textContent: `Return to your experiment ${code}` });
  byId("class-return").replaceChildren(...left.map(back));
});

document.documentElement.style.colorScheme = stored("theme") ?? "";
byId("theme").addEventListener("click", () => {
  const dark = stored("theme") ? stored("theme") === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  store("theme", (document.documentElement.style.colorScheme = dark ? "light" : "dark"));
});
