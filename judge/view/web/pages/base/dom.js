// The parts that all pages are built from, on Preact, which updates a page in place. All text goes
// in as text nodes, so nothing that a stranger wrote is ever markup.

const { useEffect, useLayoutEffect, useMemo, useReducer, useRef, useState } = preactHooks;

/** @type {(content: Content) => Content} */
const safe = (content) =>
  typeof content === "string"
    ? plain(content)
    : Array.isArray(content)
      ? content.map(safe)
      : content;

/**
 * Describes an element or a component. Contents that are false or null are left out.
 * @param {string | ((props: any) => Content)} kind
 * @param {Record<string, any>} props
 * @param {Content[]} contents
 */
function h(kind, props = {}, ...contents) {
  return preact.h(/** @type {any} */ (kind), props, ...contents.map(safe));
}

/**
 * A real element, for the renderers, which change their boards directly.
 * @param {Content} description
 */
function build(description) {
  const holder = document.createElement("div");
  preact.render(description, holder);
  return /** @type {HTMLElement} */ (holder.firstElementChild);
}

/** Gives a function that renders the calling component again. */
function useRefresh() {
  const [, refresh] = useReducer((/** @type {number} */ count) => count + 1, 0);
  return () => refresh(undefined);
}

/**
 * Listens on the window while the calling component is shown.
 * @template {keyof WindowEventMap} Kind
 * @param {Kind} kind
 * @param {(event: WindowEventMap[Kind]) => void} listener
 */
function useWindowEvent(kind, listener) {
  const newest = useRef(listener);
  newest.current = listener;
  useLayoutEffect(() => {
    const call = (/** @type {WindowEventMap[Kind]} */ event) => newest.current(event);
    addEventListener(kind, call);
    return () => removeEventListener(kind, call);
  }, [kind]);
}

/**
 * Keyboard shortcuts, by the names of KeyboardEvent.key. Fields and scrolling boxes keep their own
 * keys. A shortcut for the space bar also holds on a button, which Enter still presses.
 * @param {() => Keys} current
 */
function useKeys(current) {
  /** @param {KeyboardEvent} event */
  const actionFor = ({ key, target, ctrlKey, altKey, metaKey }) => {
    const owners = `select, textarea, input:not([type=range]), pre[tabindex]${key === "Enter" ? ", a, button" : ""}`;
    const isTaken = target instanceof Element && target.matches(owners);
    return isTaken || ctrlKey || altKey || metaKey
      ? undefined
      : current()[key.length === 1 ? key.toLowerCase() : key];
  };
  useWindowEvent("keydown", (event) => {
    const action = actionFor(event);
    if (action) {
      event.preventDefault();
      action(event);
    }
  });
  // Firefox presses a button when the space bar comes up.
  useWindowEvent("keyup", (event) => actionFor(event) && event.preventDefault());
}

/** @param {string} title */
function useTitle(title) {
  useLayoutEffect(() => void (document.title = plain(title)), [title]);
}

/** @type {(title: Content, ...contents: Content[]) => Content} */
function card(title, ...contents) {
  return h("section", { class: "card" }, h("h2", {}, title), ...contents);
}

/** @type {(id: string, label: string, sign: Content, onClick: () => void) => Content} */
function iconButton(id, label, sign, onClick) {
  return h("button", { id, onClick, title: label, "aria-label": label }, sign);
}

/**
 * A drop-down list with a label.
 * @param {string} id
 * @param {string} label
 * @param {string | number} value
 * @param {[string | number, string][]} choices Each is a value and its text.
 * @param {(value: string) => void} choose
 */
function choice(id, label, value, choices, choose) {
  /** @param {{currentTarget: HTMLSelectElement}} event */
  const onChange = ({ currentTarget }) => {
    // After a choice by mouse or finger, the page's shortcuts should work again.
    if (currentTarget.dataset.pointed) {
      currentTarget.blur();
    }
    choose(currentTarget.value);
  };
  /** @param {Event & {currentTarget: HTMLElement}} event */
  const noteDevice = ({ type, currentTarget }) =>
    void (currentTarget.dataset.pointed = type === "pointerdown" ? "yes" : "");
  return h(
    "label",
    { class: "choice" },
    h("span", {}, label),
    h(
      "select",
      { id, value: `${value}`, onChange, onPointerDown: noteDevice, onKeyDown: noteDevice },
      choices.map(([each, text]) => h("option", { key: each, value: `${each}` }, text)),
    ),
  );
}

/**
 * A table. On a narrow screen each row becomes a block, with the titles beside the values.
 * @template Item
 * @param {string} id
 * @param {Item[]} items
 * @param {(item: Item) => string | number} keyOf
 * @param {(Column<Item> | false)[]} all
 */
function table(id, items, keyOf, all) {
  const columns = all.filter((column) => column !== false);
  const head = columns.map(({ title, kind }) => h("th", { scope: "col", class: kind }, title));
  const rows = items.map((item) =>
    h(
      "tr",
      { key: keyOf(item) },
      columns.map(({ title, kind, cell }) =>
        h("td", { key: title, class: kind, "data-title": title }, cell(item)),
      ),
    ),
  );
  return h(
    "div",
    { class: "scrolls" },
    h("table", { id, class: "stacks" }, h("thead", {}, h("tr", {}, head)), h("tbody", {}, rows)),
  );
}

/**
 * One page of a long list, with the buttons that turn it. The address holds its number as `key`.
 * @template Item
 * @param {string} key
 * @param {Item[]} items
 * @param {number} size
 * @param {string} count How many items there are, in words.
 * @returns {[Item[], Content]}
 */
function paged(key, items, size, count) {
  const pages = Math.max(1, Math.ceil(items.length / size));
  const page = Math.max(1, Math.min(pages, address.number(key) ?? 1));
  /** @type {(id: string, label: string, to: number) => Content} */
  const button = (id, label, to) => {
    const isOff = to < 1 || to > pages;
    // A button that is really disabled would drop the keyboard's focus.
    const onClick = () => isOff || address.go({ [key]: to > 1 ? to : null });
    return pages > 1 && h("button", { class: id, "aria-disabled": isOff, onClick }, label);
  };
  return [
    items.slice((page - 1) * size, page * size),
    h(
      "div",
      { class: "toolbar pager" },
      button("previous", "Previous", page - 1),
      button("next", "Next", page + 1),
      h("span", { class: "count faint" }, count, pages > 1 && `, page ${page} of ${pages}`),
    ),
  ];
}

/** The present value of a colour from colors.css, such as "--accent". @param {string} name */
function themeColor(name) {
  return getComputedStyle(document.body).getPropertyValue(name);
}

/** Turns full screen on or off. Phones that lack it show the page as it is. */
function toggleFullScreen() {
  void (document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen?.());
}
