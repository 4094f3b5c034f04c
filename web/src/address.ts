/** The state that a link reproduces, under the names of the command's options. */

export const OPTIONS = ["start", "from", "to", "rules", "pegs", "labels"] as const;
const NAMES = [...OPTIONS, "step", "mode", "lang"] as const;

export type Options = Partial<Record<(typeof OPTIONS)[number], string>>;
export type Address = Partial<Record<(typeof NAMES)[number], string>>;

export function readAddress(): Address {
  // A plus sign is a sum here, as in 1e9+7, and not a space.
  const found = new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B"));
  return Object.fromEntries(NAMES.map((name) => [name, found.get(name)]).filter(([, value]) => value));
}

let pending: number | undefined;

/** Browsers limit how often the address may change, so it waits for a pause. */
export function writeAddress(address: Address): void {
  const readable = (value: string) => encodeURIComponent(value).replace(/%(2C|2F|3A)/g, decodeURIComponent);
  const pairs = NAMES.flatMap((name) => (address[name] ? [`${name}=${readable(address[name])}`] : []));
  const before = location.hash;
  clearTimeout(pending);
  pending = setTimeout(() => location.hash === before && history.replaceState(null, "", `#${pairs.join("&")}`), 150);
}
