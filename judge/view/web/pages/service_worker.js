// A service worker for a person's page. The judge exits after the match, so the page stores itself
// with the result, and this gives that copy to a reload.

self.addEventListener("fetch", (/** @type {any} */ event) => {
  if (event.request.mode === "navigate") {
    event.respondWith(
      fetch(event.request).catch(
        async () => (await caches.match("./", { ignoreVary: true })) ?? Response.error(),
      ),
    );
  }
});
