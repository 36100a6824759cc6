// Where other people can open this page. "localhost" would send each to their own computer.
import { isRemote, post } from "./api.js";
import { read, write } from "./store.js";

const CHOSEN = "make24.address";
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

/** On the server's own computer, the page as `make24 serve` opens it, which has its own storage. */
export async function homeAddress() {
  const isAtHome = isRemote && !isOnlyHere && (await askServer()).own === location.hostname;
  return isAtHome ? pageAt("localhost") : null;
}
