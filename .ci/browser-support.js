// Two ESLint rules that hold scripts and styles to MDN's browser-support data. The usual plugins
// know whole features only, and pass `event.submitter`, `.at()` and `content: x / alt`.
import data from "@mdn/browser-compat-data" with { type: "json" };

const { api, css, javascript } = data;
const version = (text) => Number.parseFloat(String(text).replace("≤", ""));

// The first browser in which a feature is missing, as `safari_ios 15`.
function lacking(feature, browsers) {
  if (!feature?.__compat) return undefined;
  const has = ([browser, oldest]) =>
    [feature.__compat.support[browser] ?? []]
      .flat()
      .some(
        (support) =>
          version(support.version_added) <= oldest &&
          !(support.prefix || support.alternative_name || support.flags),
      );
  return Object.entries(browsers)
    .find((browser) => !has(browser))
    ?.join(" ");
}

const rule = (create) => ({
  meta: { schema: false },
  create(context) {
    const [{ browsers, harmless = [] }] = context.options;
    const check = (node, name, feature) => {
      const browser =
        !harmless.some((start) => name.startsWith(start)) && lacking(feature, browsers);
      if (browser) context.report({ node, message: `${name} is missing from ${browser}.` });
    };
    return create(context.sourceCode, check, browsers);
  },
});

// Without types, a member is known by its name: it is missing if no everyday object has it.
function membersByName(owners, browsers) {
  const members = new Map();
  for (const owner of owners.filter((owner) => !lacking(owner, browsers))) {
    for (const [name, member] of Object.entries(owner)) {
      if (!members.has(name) || !lacking(member, browsers)) members.set(name, member);
    }
  }
  return members;
}

const scripts = rule((source, check, browsers) => {
  const methods = membersByName(Object.values({ ...api, ...javascript.builtins }), browsers);
  const page = Object.keys(api).filter((name) => /(Event|Element|Node|Document)$/.test(name));
  const properties = membersByName(
    page.map((name) => api[name]),
    browsers,
  );
  // Before iOS 15.4 it is there, but empty for a button.
  properties.set("submitter", { __compat: { support: { safari_ios: { version_added: "15.4" } } } });
  const global = (name) => javascript.builtins[name] ?? api[name] ?? api.Window[name];
  const owners = { navigator: api.Navigator, crypto: api.Crypto };
  const lookedFor = (name) => new RegExp(`\\b${name}\\?\\.|"${name}" in `).test(source.text);
  const use = (node, name, feature) => lookedFor(name) || check(node, name, feature);
  return {
    "Program:exit"(program) {
      const { through, variables } = source.getScope(program);
      for (const { identifier } of [...through, ...variables.flatMap((one) => one.references)]) {
        use(identifier, identifier.name, global(identifier.name));
      }
    },
    "MemberExpression[computed=false]"(node) {
      const { name } = node.property;
      const owner = owners[node.object.name] ?? global(node.object.name);
      const byName = node.parent.callee === node ? methods : properties;
      use(node.property, name, owner?.[`${name}_static`] ?? owner?.[name] ?? byName.get(name));
    },
    "Literal[regex.pattern=/\\(\\?<[=!]/]"(node) {
      check(node, "Lookbehind", javascript.regular_expressions.lookbehind_assertion);
    },
  };
});

const UNITS = {
  container_query_length_units: /^cq/,
  viewport_percentage_units_dynamic: /^[sld]v/,
};

const styles = rule((source, check) => {
  const around = (node, type) => source.getAncestors(node).findLast((one) => one.type === type);
  const guarded = (node) => source.getAncestors(node).some((one) => one.name === "supports");
  const use = (node, name, feature) => guarded(node) || check(node, name, feature);
  // A browser skips a value that it does not know, unless `var()` puts off its reading.
  function useValue(node, name, feature) {
    const declaration = around(node, "Declaration");
    const siblings = around(node, "Block")?.children ?? [];
    const earlier = siblings[siblings.indexOf(declaration) - 1];
    const fallsBack = earlier && earlier.property === declaration?.property;
    if (!fallsBack || source.getText(declaration).includes("var(")) use(node, name, feature);
  }
  return {
    Atrule: (node) => use(node, `@${node.name}`, css["at-rules"][node.name]),
    FeatureRange: (node) => use(node, "A range", css["at-rules"].media.range_syntax),
    "Rule Rule": (node) => use(node, "Nesting", css.selectors.nesting),
    "PseudoClassSelector, PseudoElementSelector"(node) {
      // `:focus:not(:focus-visible)` only takes a ring away, so it may be dropped.
      if (node.name === "focus-visible" && around(node, "PseudoClassSelector")) return;
      use(node, `:${node.name}`, css.selectors[node.name]);
    },
    Declaration(node) {
      const prefixed = `-webkit-${node.property}`;
      if (around(node, "Block")?.children.some((other) => other.property === prefixed)) return;
      use(node, node.property, css.properties[node.property]);
    },
    "Value > Identifier"(node) {
      const { property } = around(node, "Declaration");
      const feature = css.properties[property];
      useValue(node, `${property}: ${node.name}`, feature?.[node.name]);
    },
    "Declaration[property=content] Operator[value='/']"(node) {
      useValue(node, "Alternative text", css.properties.content.alt_text);
    },
    "Declaration[property=text-decoration] > Value > :nth-child(2)"(node) {
      const feature = css.properties["text-decoration"]["includes_color-and-style"];
      useValue(node, "The text-decoration shorthand", feature);
    },
    Function(node) {
      useValue(node, `${node.name}()`, css.types[node.name] ?? css.types.color[node.name]);
    },
    Dimension(node) {
      const name = Object.keys(UNITS).find((name) => UNITS[name].test(node.unit)) ?? node.unit;
      useValue(node, node.unit, css.types.length[name]);
    },
  };
});

export default { rules: { scripts, styles } };
