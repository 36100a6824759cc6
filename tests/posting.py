"""Requests through a page's own `api.js`."""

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


def post(page, route, **body):
    """The reply, the bytes of a file as a list, or an error as text."""
    return page.evaluate(POST, [route, body])
