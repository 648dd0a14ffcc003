// OBS never retries a page that failed to load. This stands in for the overlay until the bot is up.

const WAITING = '<!doctype html><meta http-equiv="refresh" content="2"><title>Sixshot</title>';

addEventListener("install", () => skipWaiting());
addEventListener("fetch", (event) => {
  if (event.request.mode !== "navigate") return;
  const waiting = () => new Response(WAITING, { headers: { "Content-Type": "text/html" } });
  event.respondWith(fetch(event.request).catch(waiting));
});
