// What outlasts a reload: the address bar, and a few things that only this browser holds.

const PREFIX = "bayes-explorer:";
const unsaved = new Map();

// An embedded page may be denied storage; it then remembers only while it is open.
export function stored(name) {
  if (unsaved.has(name)) return unsaved.get(name);
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name));
  } catch {
    return null;
  }
}

// Returns whether it will outlast the page.
export function store(name, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, value);
  }
  return !unsaved.has(name);
}

export function storedNames(start) {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + start)).map((key) => key.slice((PREFIX + start).length));
  } catch {
    return [];
  }
}

export function randomKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

// Stands for this browser in class experiments. It is random, and names nobody.
export function browserKey() {
  if (!stored("key")) store("key", randomKey());
  return stored("key");
}

// Safari allows 100 changes of address in 30 seconds, so a long drag updates it three times a second.
const PACE = 350;
let clock = 0;
let timer = 0;

export function setAddress(link, kept) {
  clearTimeout(timer);
  clock = Math.max(clock, Date.now() - 12 * PACE);
  const write = () => {
    clock += PACE;
    history.replaceState({ link, kept }, "", location.pathname + link);
  };
  if (clock <= Date.now()) write();
  else timer = setTimeout(write, clock - Date.now());
}

export function addressBar() {
  return location.search + (location.hash === "#room" ? "" : location.hash);
}

// The page's copy of itself from before a reload, which holds more than a link can.
export function keptBeforeReload() {
  const { link, kept } = history.state ?? {};
  return (link === addressBar() && kept) || {};
}
