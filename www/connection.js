// Carries events to the server one at a time, and carries on after a lost connection.

const PATIENCE = 6000;
const MOST_FILE_BYTES = 10 * 1024 * 1024;

export class Connection {
  #queue = [];
  #sent = null;
  #count = 0;
  #ready = false;
  #waitingSince = 0;
  #lastHeard = 0;

  // `page` supplies opening(), receive(reply, event), status(text) and listening().
  constructor(page) {
    this.page = page;
    Shiny.addCustomMessageHandler("reply", (reply) => this.#receive(reply));
    $(document).on("shiny:sessioninitialized", () => this.#open());
    $(document).on("shiny:disconnected", () => (this.#ready = false));
    for (const name of ["online", "offline", "visibilitychange"]) addEventListener(name, () => this.#ping());
    setInterval(() => this.#watch(), 250);
  }

  // A newer value of a control replaces one that is still waiting, so a slow link builds no queue.
  send(event) {
    const last = this.#queue.at(-1);
    const names = (each) => Object.keys(each?.changes ?? {}).join();
    if (names(event) && names(last) === names(event)) this.#queue.pop();
    this.#queue.push(event);
    this.#next();
  }

  get idle() {
    return this.#ready && !this.#sent && !this.#queue.length;
  }

  isPending(name) {
    return [this.#sent, ...this.#queue].some((event) => event?.changes && name in event.changes);
  }

  #open() {
    const unanswered = this.#sent ? [this.#sent] : [];
    this.#queue = [...this.page.opening(), ...[...unanswered, ...this.#queue].filter((e) => !e.opening && !e.restore)];
    [this.#sent, this.#ready, this.#waitingSince] = [null, true, 0];
    this.#next();
  }

  async #next() {
    document.body.toggleAttribute("data-busy", !this.idle);
    if (!this.#ready || this.#sent || !this.#queue.length) return;
    const event = (this.#sent = this.#queue.shift());
    const { file, ...message } = Object.assign(event, { id: ++this.#count, since: Date.now() });
    if (file) {
      Object.assign(message, { upload: file.name.slice(0, 200), size: file.size });
      const address = `session/${Shiny.shinyapp.config.sessionId}/file`;
      // If it fails to arrive, the server says so beside the file chooser.
      if (file.size <= MOST_FILE_BYTES) await fetch(address, { method: "POST", body: file }).catch(() => {});
      if (!this.#ready || message.id !== this.#sent?.id) return;
    }
    this.#request("event", [message], (reply) => reply && this.#receive({ id: message.id, ...reply }));
  }

  #request(method, values, then) {
    this.#waitingSince ||= Date.now();
    const heard = (reply) => {
      [this.#waitingSince, this.#lastHeard] = [0, Date.now()];
      then?.(reply);
    };
    Shiny.shinyapp.makeRequest(method, values, heard, (refused) => heard({ refused }));
  }

  #receive(reply) {
    const event = reply.id === this.#sent?.id ? this.#sent : null;
    if (event) this.#sent = null;
    // The server works on the next change while this one is drawn.
    if (event?.drag && this.#queue[0]?.drag) this.#next();
    this.page.receive(reply, event);
    this.#next();
  }

  #ping() {
    if (this.#ready && !this.#waitingSince) this.#request("ping", []);
  }

  #watch() {
    const app = Shiny.shinyapp;
    const now = Date.now();
    if (!app) return;
    if (this.#waitingSince && now - this.#waitingSince > PATIENCE) this.#abandon(app.$socket);
    if (!app.isConnected() && !document.hidden && now - this.#lastHeard > 1000) {
      this.#waitingSince = this.#lastHeard = now;
      app.reconnect();
    }
    if ((this.#sent || this.page.listening()) && now - this.#lastHeard > 5000) this.#ping();
    const slow = this.#sent && now - this.#sent.since > 150;
    this.page.status(!this.#ready && this.#count ? "reconnecting" : slow ? "working" : "");
  }

  // A link that died silently would hold its socket open for minutes.
  #abandon(socket) {
    [this.#ready, this.#waitingSince] = [false, 0];
    if (!socket) return;
    const closed = socket.onclose;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    closed({ code: 1006 });
  }
}
