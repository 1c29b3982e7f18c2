// Finds syntax, built-ins and browser interfaces that the oldest phone lacks.
import { data, IOS, isMissing, load } from "./support.mjs";

const { Linter } = load("eslint");
const esX = load("eslint-plugin-es-x");

// iOS 15.4 has ES2022 but for two things, and from later editions only findLast.
const languageRules = {
  ...esX.configs["flat/restrict-to-es2022"].rules,
  "es-x/no-class-static-block": "error",
  "es-x/no-regexp-lookbehind-assertions": "error",
  "es-x/no-array-prototype-findlast-findlastindex": "off",
};
// A method is suspect on any object, unless arrays have one of that name, as with an iterator's.
for (const [rule, level] of Object.entries(languageRules)) {
  if (level === "error" && /no-(array|set|string)-prototype-/.test(rule)) {
    languageRules[rule] = ["error", { aggressive: true }];
  }
}

// eslint-plugin-compat overlooks static members, such as AbortSignal.timeout.
const missingStatics = () =>
  Object.entries(data.api).flatMap(([object, members]) =>
    Object.keys(members)
      .filter((name) => name.endsWith("_static") && isMissing(members[name]))
      .map((name) => ({ object, property: name.replace("_static", "") })),
  );

// Nor can it tell an element, so this goes by names that nothing on the oldest phone has.
function missingElementMembers() {
  const members = (names) => names.flatMap((name) => Object.entries(data.api[name]));
  const present = members(Object.keys(data.api)).filter(([, feature]) => !isMissing(feature));
  const presentNames = new Set(present.map(([name]) => name));
  const elements = Object.keys(data.api).filter((name) => /^(HTML\w*)?Element$/.test(name));
  const names = new Set(members(elements).map(([name]) => name));
  return [...names].filter((name) => !presentNames.has(name)).map((property) => ({ property }));
}

const config = {
  plugins: { compat: load("eslint-plugin-compat"), "es-x": esX },
  // A feature that is tested for is reported too, since the test may not cover every use.
  settings: { browsers: [`ios_saf ${IOS}`], ignoreConditionalChecks: true },
  rules: {
    ...languageRules,
    "compat/compat": "error",
    "no-restricted-properties": [
      "error",
      ...[...missingStatics(), ...missingElementMembers()].map((member) => ({
        ...member,
        message: `iOS ${IOS} lacks it.`,
      })),
    ],
  },
};

export const checkScript = (source) =>
  new Linter().verify(source, config).map(({ line, message }) => ({ line, message }));
