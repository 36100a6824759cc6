"""Scripts to run in the page: a request through its own `api.js`, and a look at its cache."""

POST = """async ([route, body]) => {
  const main = document.querySelector("script[type=module]").src;
  const { post } = await import(new URL("api.js", main));
  try {
    const reply = await post(route, body);
    return reply instanceof Blob ? [...new Uint8Array(await reply.arrayBuffer())] : reply;
  } catch (error) {
    return `${error.constructor.name}: ${error.message}`;
  }
}"""
# Whether the static site has every file that it needs offline.
IS_KEPT = """async () => {
  const { current } = await (await fetch("make24-site.json")).json();
  const files = current.filter((path) => path.startsWith("files/"));
  const kept = await Promise.all(files.map((path) => caches.match(path)));
  return kept.every(Boolean) && navigator.serviceWorker.controller !== null;
}"""


def post(page, route, **body):
    """The reply, the bytes of a file as a list, or an error as text."""
    return page.evaluate(POST, [route, body])
