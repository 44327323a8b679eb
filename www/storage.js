// What outlasts a reload: the address bar, and a few things that only this browser holds.

const PREFIX = "bayes-explorer:";
const session = new Map();

// An embedded page may be denied storage; it then remembers only while it is open.
export function stored(name) {
  try {
    return session.get(name) ?? JSON.parse(localStorage.getItem(PREFIX + name));
  } catch {
    return null;
  }
}

export function store(name, value) {
  session.set(name, value);
  try {
    if (value === null) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, JSON.stringify(value));
  } catch {}
}

export function storedNames(start) {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + start)).map((key) => key.slice((PREFIX + start).length));
  } catch {
    return [];
  }
}

// Stands for this browser in class experiments. It is random, and names nobody.
export function browserKey() {
  if (!stored("key")) store("key", crypto.getRandomValues(new Uint32Array(4)).join("-"));
  return stored("key");
}

// Safari allows 100 changes of address in 30 seconds, so a long drag updates it three times a second.
const PACE = 350;
let clock = 0;
let timer = 0;

export function setAddress(link, state) {
  clearTimeout(timer);
  clock = Math.max(clock, Date.now() - 12 * PACE);
  const write = () => {
    clock += PACE;
    history.replaceState({ link, state }, "", location.pathname + link);
  };
  if (clock <= Date.now()) write();
  else timer = setTimeout(write, clock - Date.now());
}

// After a reload: the whole state, which may hold more than a link can. A file is gone, so its link serves.
export function stateBeforeReload() {
  const { link, state } = history.state ?? {};
  return link === location.search && state?.source !== "file" ? state : {};
}
