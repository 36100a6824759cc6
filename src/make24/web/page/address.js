// Where other people can open this page. "localhost" would send each to their own computer.
import { isRemote, post } from "./api.js";
import { read, write } from "./store.js";

const CHOSEN = "make24.address";
const MOVED = "&moved";
const PATIENCE = 2000; // ms

export const isOnlyHere = /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(location.hostname);

/** @param {string} host */
function pageAt(host) {
  const address = new URL(location.pathname, location.origin);
  address.hostname = host;
  return address.href;
}

export const ownAddress = pageAt(location.hostname);

/** @returns {Promise<{addresses: string[], own: string | null}>} */
const askServer = () =>
  post("addresses", {}, { signal: AbortSignal.timeout(PATIENCE) }).catch(() => ({
    addresses: [],
    own: null,
  }));

/** The chosen one is first. There are none if only this computer can reach the page. */
export async function sharedAddresses() {
  if (!isOnlyHere) return [ownAddress];
  const all = isRemote ? (await askServer()).addresses.map(pageAt) : [];
  const chosen = all.filter((address) => address === read(CHOSEN));
  return [...new Set([...chosen, ...all])];
}

/** @param {string} address */
export const chooseAddress = (address) => write(CHOSEN, address);

/**
 * A browser keeps each address's storage apart. So on the server's own computer, a link with its
 * network address goes on to the two at which `make24 serve` opens the page, one after the other.
 * @returns {Promise<string | null>} where to look next
 */
export async function nextHome() {
  const { hash, hostname } = location;
  if (isOnlyHere)
    return hash.endsWith(MOVED) ? pageAt("localhost") + hash.replace(MOVED, "") : null;
  const isAtHome = isRemote && (await askServer()).own === hostname;
  return isAtHome ? pageAt("127.0.0.1") + hash + MOVED : null;
}
