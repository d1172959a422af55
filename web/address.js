// The address bar, and the ways to pass an address on. src/platform/web/page.rs declares the same functions.

const dialog = /** @type {HTMLDialogElement} */ (document.querySelector("dialog"));
const field = /** @type {HTMLInputElement} */ (dialog.querySelector("input"));
const copyButton = /** @type {HTMLButtonElement} */ (document.getElementById("copy"));

/** @type {(message: string) => void} */
let tell = () => {};

/** @type {() => string} */
export const site = () => location.origin + location.pathname;

/** @type {(address: string, isNewEntry: boolean) => void} */
export function showAddress(address, isNewEntry) {
  if (isNewEntry) history.pushState(null, "", site() + address);
  else history.replaceState(history.state, "", site() + address);
}

// By a phone's own sheet, or else the clipboard. A browser may lack either, or refuse it, and then the address is shown.
/** @type {(address: string) => Promise<void>} */
export async function shareAddress(address) {
  if ("share" in navigator && matchMedia("(pointer: coarse)").matches) {
    const isAnswered = await navigator.share({ url: address }).then(() => true, (error) => error.name === "AbortError");
    if (isAnswered) return;
  }
  if (await copy(address)) return;
  field.value = address;
  dialog.showModal();
  field.select();
}

/** @type {(address: string) => Promise<boolean>} */
async function copy(address) {
  try {
    await navigator.clipboard.writeText(address);
  } catch {
    // A page that does not come by HTTPS has only the older way, which copies what is selected.
    if (!dialog.open) return false;
    field.select();
    if (!document.execCommand("copy")) return false;
  }
  tell("The link is copied");
  return true;
}

/** @type {(game: { tell(message: string): void, goTo(address: string): void }) => void} */
export function followAddress(game) {
  tell = game.tell;
  // This also comes when only the part after the # is changed by hand, which loads no new page.
  addEventListener("popstate", () => {
    dialog.close();
    game.goTo(location.href);
  });
  copyButton.addEventListener("click", async () => (await copy(field.value)) && dialog.close());
}
