// Finds styles that the oldest phone lacks. Such a style passes inside an @supports that tests for
// it, or after a fallback. The ready-made linters that use this data know of neither.
import { data, IOS, isMissing, load } from "./support.mjs";

const { find, parse, walk } = load("css-tree");
const { properties, selectors, types, "at-rules": atRules } = data.css;

const DECORATION_LINES = ["none", "underline", "overline", "line-through", "inherit"];
// Functions and units are filed under the type that they give.
const typed = (name) =>
  types[name] ?? Object.values({ ...types, ...types.gradient }).find((type) => type[name])?.[name];
const unit = (name) =>
  name.startsWith("cq") ? types.length.container_query_length_units : types.length[name];

// Each feature is a pair of its name and its data.
function featuresOfValue(node, property) {
  const ofProperty = properties[property];
  if (node.type === "Function") {
    const feature = typed(node.name);
    const has = (keyword) => node.children.some(({ name }) => name === keyword);
    return [
      [`${node.name}()`, feature],
      [`${node.name}(from …)`, has("from") && feature?.relative_syntax],
      [`${node.name}(in …)`, has("in") && feature?.interpolation_color_space],
    ];
  }
  if (node.type === "Dimension") return [[node.unit, unit(node.unit)]];
  if (node.type === "Operator" && node.value === "/" && property === "content") {
    return [["content with alternative text", ofProperty.alt_text]];
  }
  if (node.type !== "Identifier") return [];
  // The keywords of place-content and its like are filed under their align- halves.
  const ofLonghand = properties[property.replace(/^place-/, "align-")];
  return [[`${property}: ${node.name}`, ofProperty?.[node.name] ?? ofLonghand?.[node.name]]];
}

function featuresOfDeclaration({ property, value }) {
  const features = [[property, properties[property]]];
  walk(value, (node) => {
    features.push(...featuresOfValue(node, property));
  });
  const isMoreThanLines = ({ name }) => !DECORATION_LINES.includes(name);
  if (property === "text-decoration" && value.children.some(isMoreThanLines)) {
    features.push(["text-decoration shorthand", properties[property]["includes_color-and-style"]]);
  }
  return features;
}

function featuresOf(node, parentRule) {
  switch (node.type) {
    case "Declaration":
      return featuresOfDeclaration(node);
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return [[`:${node.name}`, selectors[node.name]]];
    case "Atrule":
      return [[`@${node.name}`, atRules[node.name]], ...featuresOfNesting(parentRule)];
    case "Rule":
      return featuresOfNesting(parentRule);
    case "Feature":
      return [[`(${node.name})`, atRules.media[node.name.replace(/^(min|max)-/, "")]]];
    case "FeatureRange":
      return [["a range in a media query", atRules.media.range_syntax]];
    default:
      return [];
  }
}

const featuresOfNesting = (parentRule) => (parentRule ? [["nesting", selectors.nesting]] : []);

const missingIn = (node, parentRule) =>
  featuresOf(node, parentRule)
    .filter(([, feature]) => isMissing(feature))
    .map(([name]) => name);

// A browser accepts any custom property, and any value with var(). Once it finds that it can't use
// one, it has already dropped the declaration before it.
function hasFallback(node, block) {
  if (node.type !== "Declaration" || node.property.startsWith("--")) return false;
  if (find(node, ({ name }) => name === "var")) return false;
  const siblings = block.children.toArray();
  return siblings
    .slice(0, siblings.indexOf(node))
    .some((earlier) => earlier.property === node.property && !missingIn(earlier).length);
}

// The missing features that an @supports keeps the oldest phone away from.
function guardedBy({ prelude }) {
  if (find(prelude, ({ name }) => name === "not" || name === "or")) return [];
  const names = [];
  walk(prelude, (node) => {
    names.push(...missingIn(node));
  });
  return names;
}

export function checkStyle(source) {
  const faults = [];
  const guards = [];
  const sheet = parse(source, {
    positions: true,
    parseCustomProperty: true,
    onParseError: ({ line, message }) => faults.push({ line, message }),
  });
  walk(sheet, {
    enter(node) {
      if (this.atrule?.name === "supports" && this.atrulePrelude) return;
      if (node.type === "Atrule") guards.push(node.name === "supports" ? guardedBy(node) : []);
      for (const name of missingIn(node, this.rule)) {
        if (guards.flat().includes(name) || hasFallback(node, this.block)) continue;
        faults.push({ line: node.loc.start.line, message: `iOS ${IOS} lacks ${name}.` });
      }
    },
    leave(node) {
      if (node.type === "Atrule") guards.pop();
    },
  });
  return faults;
}
