// An output of HTML, patched in place.

import { morph } from "./morph.js";

export class RegionBinding extends Shiny.OutputBinding {
  find(scope) {
    return $(scope).find("[data-region]");
  }

  async renderValue(region, html) {
    const holdsInputs = region.matches(".controls, .questions");
    if (holdsInputs) Shiny.unbindAll(region);
    morph(region, html ?? "");
    if (holdsInputs) await Shiny.bindAll(region);
  }

  renderError(region, { message }) {
    region.replaceChildren(Object.assign(document.createElement("p"), { className: "error", textContent: message }));
  }

  clearError() {}

  // The desk shows progress, and only for a wait that is long enough to notice.
  showProgress() {}
}
