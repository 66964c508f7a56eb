// How pages are made, on Preact, which updates a page in place. All text goes in as text nodes,
// so nothing that a stranger wrote is ever markup.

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
