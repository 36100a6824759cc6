// A link for pupils, as text and as a QR code, at an address that they can reach.
import { chooseAddress, ownAddress, sharedAddresses } from "../address.js";
import { isRemote } from "../api.js";
import { button, element, field, select, shape, span } from "../dom.js";
import { openDialog } from "../play/parts.js";
import { Asking } from "../solve/asking.js";
import { text } from "../words.js";

// The same port, since the browser keeps challenges by address.
const FOR_A_CLASS = ["make24 serve", "--host 0.0.0.0", `--port ${location.port || 80}`];
const MARGIN = 4; // squares, as the standard asks

/** @param {string[]} rows */
function drawn(rows) {
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}z`),
  );
  const side = rows.length + 2 * MARGIN;
  const viewBox = `${-MARGIN} ${-MARGIN} ${side} ${side}`;
  const label = text("page_class.qr");
  const path = shape("path", { d: runs.join("") });
  return shape("svg", { class: "qr", viewBox, role: "img", "aria-label": label }, path);
}

/** @param {string} link */
function qrCode(link) {
  const asking = new Asking();
  const node = element("div", { class: "qr-place" }, asking.node);
  asking.ask("qr", { text: link }, text("page_play.waiting"), ({ rows }) => {
    const title = text("page_class.scan");
    const enlarge = () => openDialog(title, drawn(rows)).classList.add("qr-sheet");
    node.replaceChildren(button(drawn(rows), enlarge, { title: text("page_class.enlarge") }));
  });
  return node;
}

function outOfReach() {
  const advice = isRemote
    ? [
        text("page_class.only_here"),
        element("code", {}, ...FOR_A_CLASS.flatMap((words) => [span("", words), " "])),
      ]
    : [text("page_class.site_only_here")];
  return element("p", { class: "warning" }, ...advice);
}

/**
 * @param {string} hash of the link
 * @param {(address: string) => Node[]} describe what stands beside the code
 */
export function invitation(hash, describe) {
  const node = element("div", { class: "invitation" });
  sharedAddresses().then((addresses) => {
    const choice = select(
      "address",
      addresses.map((address) => [address, new URL(address).host]),
    );
    const choosing = field(text("page_class.other_address"), choice, "inline");
    const foot = addresses.length ? choosing : outOfReach();
    choosing.hidden = addresses.length === 1;
    const words = element("div", { class: "stack" });
    const code = element("div");
    const show = () => {
      const address = choice.value || ownAddress;
      words.replaceChildren(...describe(address));
      code.replaceChildren(qrCode(address + hash));
    };
    choice.addEventListener("change", () => {
      chooseAddress(choice.value);
      show();
    });
    show();
    node.append(element("div", { class: "stack" }, words, foot), code);
  });
  return node;
}
