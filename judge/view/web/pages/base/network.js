// Keeping a page up to date with the judge.

/** @param {number} ms */
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Asks for JSON again and again while the calling component is shown. Returns what is wrong at
 * present, or "".
 * @param {() => string | null} next The address to ask, or null to stop.
 * @param {number} ms The pause before each request.
 * @param {(data: any) => void} take Called when the answer is new.
 */
function usePolling(next, ms, take) {
  const [trouble, setTrouble] = useState("");
  useEffect(() => {
    let isShown = true;
    /** @type {string | null} */
    let tag = null;
    async function poll(/** @type {string} */ url) {
      try {
        const response = await fetch(url);
        const text = await response.text();
        if (!response.ok) {
          return text;
        }
        if (tag === null || tag !== response.headers.get("ETag")) {
          take(JSON.parse(text));
        }
        tag = response.headers.get("ETag");
        return "";
      } catch {
        return "No answer from the judge. Trying again…";
      }
    }
    (async () => {
      await sleep(ms);
      for (let url = next(); isShown && url !== null; url = next()) {
        const problem = await poll(url);
        setTrouble(problem);
        await sleep(problem ? 1000 : ms);
      }
    })();
    return () => void (isShown = false);
  }, []);
  return trouble;
}

/** @param {string} trouble */
function troubleNotice(trouble) {
  return trouble !== "" && h("p", { class: "offline", role: "status" }, trouble);
}

/** Reads JSON that is in gzip format and then in base64. @param {string} packed */
function unpackJson(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  return new Response(
    new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")),
  ).json();
}
