// A new login key, which is shown once.

import { find, offerToCopy } from "./dom.js";
import { keepKey } from "./session.js";

const dialog = find("key-dialog", HTMLDialogElement);
const field = find("key", HTMLInputElement);
const stay = find("keep-key", HTMLInputElement);

offerToCopy(find("copy-key", HTMLButtonElement), field);
stay.addEventListener("change", () => {
  keepKey(field.value, stay.checked);
});
dialog.addEventListener("close", () => (field.value = ""));

/** @param {{ name: string, key: string }} news */
export function showKey({ name, key }) {
  keepKey(key, false);
  find("key-heading", HTMLElement).textContent = `${name} is yours`;
  field.value = key;
  stay.checked = false;
  dialog.showModal();
}
