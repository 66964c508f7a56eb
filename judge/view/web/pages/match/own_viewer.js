// A game's own viewer. It is an untrusted page, so it runs in a sandboxed frame with no network.

/** The frame also obeys this page's policy, which allows requests to the site. This forbids them. */
const FRAME_POLICY =
  "default-src data: blob:; script-src data: blob: 'unsafe-inline' 'unsafe-eval'; " +
  "style-src data: 'unsafe-inline'; form-action 'none'; base-uri 'none'";

/** Runs in the frame. Using the real storage there throws, which would stop many viewers. */
function replaceStorage() {
  for (const name of ["localStorage", "sessionStorage"]) {
    const items = new Map();
    const value = {
      getItem: (/** @type {string} */ key) => items.get(key) ?? null,
      setItem: (/** @type {string} */ key, /** @type {unknown} */ item) =>
        items.set(key, `${item}`),
      removeItem: (/** @type {string} */ key) => items.delete(key),
    };
    Object.defineProperty(window, name, { value });
  }
}

/** @param {{story: Story}} props */
function OwnViewer({ story }) {
  const [srcdoc, setSrcdoc] = useState("");
  useEffect(() => {
    unpackJson(story.packed_viewer_data ?? "").then((data) => {
      const names = story.agents.map(({ name }) => name);
      // With no angle bracket in it, nothing that an agent wrote can end the script.
      const match = JSON.stringify({ names, data }).replaceAll("<", "\\u003c");
      const script = Object.assign(document.createElement("script"), {
        text: `(${replaceStorage})(); window.agon = ${match};`,
      });
      const policy = `<meta http-equiv="Content-Security-Policy" content="${FRAME_POLICY}">`;
      setSrcdoc(`<!doctype html>${policy}${script.outerHTML}${gameViewer}`);
    });
  }, []);
  const frame = { id: "own-viewer", title: "The game's own viewer", sandbox: "allow-scripts" };
  return mainBox("own-viewer", srcdoc && h("iframe", { ...frame, srcdoc }));
}
