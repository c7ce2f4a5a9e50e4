// Makes the site work offline, and fit to add to a home screen.

/** Milliseconds in which the first lesson has the connection to itself. */
const DELAY = 3000;

export function keepOffline(): void {
  // From file://, a manifest only logs an error.
  if (!location.protocol.startsWith("http")) return;
  document.head.append(
    Object.assign(document.createElement("link"), { rel: "manifest", href: "manifest.webmanifest" }),
  );
  setTimeout(async () => {
    try {
      const { serviceWorker } = navigator;
      // Once a new release takes over, the next move to another lesson loads it.
      if (serviceWorker.controller)
        serviceWorker.addEventListener("controllerchange", () =>
          addEventListener("hashchange", () => location.reload()),
        );
      await (await serviceWorker.register("offline.js")).update();
    } catch {
      // Plain HTTP, a sandbox or a lost connection: the site works on as it is.
    }
  }, DELAY);
}
