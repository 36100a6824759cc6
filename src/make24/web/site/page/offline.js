// Starts the service worker, and lets a new version in. Over plain http there is none.

/** @param {() => boolean} mayReload whether nothing would be lost */
export async function keepOffline(mayReload) {
  try {
    const { serviceWorker } = navigator;
    let isKept = Boolean(serviceWorker.controller);
    let isOutdated = false;
    serviceWorker.addEventListener("controllerchange", () => {
      isOutdated = isKept;
      isKept = true;
    });
    const registration = await serviceWorker.register("service-worker.js");
    // A page on a home screen may stay open for weeks, with no reload to bring the new version.
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden) registration.update().catch(() => {});
      else if (isOutdated && mayReload()) location.reload();
    });
    (await serviceWorker.ready).active?.postMessage(import.meta.url);
    await registration.update(); // a browser may put its own check off
  } catch {
    // It is not allowed here, or there is no network. The page plays on either way.
  }
}
