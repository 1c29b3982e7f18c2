// What the oldest phone has, according to MDN's browser-compat-data.
import { createRequire } from "node:module";

export const IOS = "15.4";

// `python -m tools.browser_files` installs this folder's package.json there.
export const load = createRequire(new URL("../../.cache/oldest_phone/", import.meta.url));
export const data = load("@mdn/browser-compat-data");

// A version may also be false, "preview" or "≤4".
const isReached = (version) => Number.parseFloat(`${version}`.replace("≤", "")) <= Number(IOS);

const holds = (support) =>
  isReached(support.version_added) &&
  !isReached(support.version_removed) &&
  !(support.prefix || support.alternative_name || support.flags);

// False for anything that the data doesn't know.
export const isMissing = (feature) =>
  Boolean(feature?.__compat) && ![feature.__compat.support.safari_ios].flat().some(holds);
