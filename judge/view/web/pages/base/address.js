// The state of a page, which lives in its address after the "#": turn, filters, page.

/** Browsers ignore a page that changes its address more often. */
const ADDRESS_PAUSE_MS = 350;

const address = {
  values: new URLSearchParams(location.hash.slice(1)),
  /** main.js sets it, to render the page again. */
  onChange: () => {},
  pause: 0,

  /** @param {string} key */
  text(key) {
    return this.values.get(key) ?? "";
  },

  /** A whole number from 0 up, or else null. @param {string} key */
  number(key) {
    return /^\d+$/.test(this.text(key)) ? Number(this.text(key)) : null;
  },

  /** The "#…" for this state with some changes. Null and "" remove a key. @param {Changes} changes */
  with(changes) {
    const values = new URLSearchParams(this.values);
    for (const [key, value] of Object.entries(changes)) {
      if (value === null || value === "") {
        values.delete(key);
      } else {
        values.set(key, `${value}`);
      }
    }
    return `#${values}`;
  },

  /** A change that the Back button undoes. @param {Changes} changes */
  go(changes) {
    this.write();
    history.pushState(null, "", this.with(changes));
    this.read();
  },

  /** A change that leaves no step in the history. It may come many times a second. @param {Changes} changes */
  replace(changes) {
    const hash = this.with(changes);
    if (hash === this.with({})) {
      return;
    }
    this.values = new URLSearchParams(hash.slice(1));
    this.onChange();
    if (!this.pause) {
      this.writeAndPause();
    }
  },

  writeAndPause() {
    this.pause = this.write() ? setTimeout(() => this.writeAndPause(), ADDRESS_PAUSE_MS) : 0;
  },

  /** Returns whether the address was out of date. */
  write() {
    const isOld = `${new URLSearchParams(location.hash.slice(1))}` !== `${this.values}`;
    // A page inside a notebook has no address of its own to change.
    if (isOld && location.protocol !== "about:") {
      history.replaceState(null, "", this.with({}));
    }
    return isOld;
  },

  read() {
    this.values = new URLSearchParams(location.hash.slice(1));
    this.onChange();
  },
};

// Unlike "hashchange", "popstate" fires at once for a new "#…", so no late write can undo the change.
addEventListener("popstate", () => address.read());
