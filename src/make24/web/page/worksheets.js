import { post } from "./api.js";
import { byId, element, onSubmit, say } from "./dom.js";

export function start() {
  onSubmit(byId("sheet-form"), byId("sheet-status"), async (fields) => {
    const pdf = await post("worksheet", Object.fromEntries(Object.entries(fields).filter(([, value]) => value)));
    const link = element("a", { href: URL.createObjectURL(pdf), download: "make24-worksheet.pdf" });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    say(byId("sheet-status"), "Your worksheet is downloaded.", "won");
  });
}
