// Light or dark: the system's choice, until the reader makes their own.

import { store, stored } from "./storage.js";

export function bindTheme(root) {
  const page = document.documentElement;
  if (stored("theme")) page.dataset.theme = stored("theme");
  root.querySelector(".theme").addEventListener("click", () => {
    const dark = page.dataset.theme ? page.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    store("theme", (page.dataset.theme = dark ? "light" : "dark"));
  });
}
