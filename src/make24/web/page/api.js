import { sentence } from "./dom.js";

export class Lost extends Error {}

export async function post(path, body) {
  let reply, content;
  try {
    reply = await fetch(`api/${path}`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(40_000),
    });
    content = await (reply.headers.get("content-type") === "application/pdf" ? reply.blob() : reply.json());
  } catch {
    throw new Lost("The connection to make24 is lost. Check that it is running, then try again.");
  }
  if (!reply.ok) throw new Error(sentence(content.detail));
  return content;
}
