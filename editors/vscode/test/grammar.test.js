const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const oniguruma = require("vscode-oniguruma");
const textmate = require("vscode-textmate");

const repository = path.join(__dirname, "../../..");
const read = (file) => fs.readFileSync(path.join(repository, file), "utf8");

const grammar = new textmate.Registry({
  onigLib: oniguruma.loadWASM(fs.readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm"))).then(() => oniguruma),
  loadGrammar: async () => require("../ish.tmLanguage.json"),
}).loadGrammar("source.ish");

// Gives each token with its innermost scope, and how many regions are open at the end.
async function tokenize(source) {
  const tokens = [];
  let state = textmate.INITIAL;
  for (const line of source.split("\n")) {
    const result = (await grammar).tokenizeLine(line, state);
    tokens.push(...result.tokens.map((t) => ({ text: line.slice(t.startIndex, t.endIndex), scope: t.scopes.at(-1) })));
    state = result.ruleStack;
  }
  return { tokens, open: state.depth - 1 };
}

const cases = [
  ["a # it's", "# it's", "comment"],
  ["  // note", "// note", "comment"],
  ["a // b", "//", "keyword.operator"],
  ["if a {\n  // note\n}", "// note", "comment"],
  ["#[cfg(x)]", "#[cfg(x)]", "invalid"],
  ["fn größe(a) => a", "größe", "entity.name.function"],
  ["iffy + éif", "éif", "variable"],
  ["a?.match", "match", "variable.other.property"],
  ["{a: 1, if: 2}", "if", "variable.other.property"],
  ["[...if a { b } else { c }]", "if", "keyword.control"],
  ["import {\n  a as b,\n} from 'c'", "from", "keyword.control.import"],
  ["let from = 1", "from", "variable"],
  ['dialect "bash"', "dialect", "keyword"],
  ...["1_000", "2.5e-3", "10k", "0xff", "0o7_7", "0b1"].map((n) => [n, n, "constant.numeric"]),
  ...["1_", "10kb", "0b2", "1.5x"].map((n) => [n, n, "invalid"]),
  ["'a\\' + b", "b", "variable"],
  ["'${a}'", "${a}", "string.quoted.single"],
  ['"a\n# b"', "# b", "string.quoted.double"],
  ['"\\d $a"', "\\d $a", "string.quoted.double"],
  ['"\\u{e9}"', "\\u{e9}", "constant.character.escape"],
  ['"\\${a}"', "{a}", "string.quoted.double"],
  ['"${f({a: "}"}) + 1} b"', "1", "constant.numeric"],
  ["`A=1 git log`", "git", "entity.name.function"],
  ["`a | wc -l`", "wc", "entity.name.function"],
  ["`a # if`", " # if", "string.interpolated"],
  ["`a ${`b`} c`", " c", "string.interpolated"],
  ["`a '`;' \\` b`", "`;", "string.quoted.single"],
  ["`a 2>&1 >> f`", "2>&1", "keyword.operator.redirect"],
  ["`a && b`", "&&", "invalid"],
  ["`a $HOME`", "$HOME", "invalid"],
];

for (const [source, text, scope] of cases) {
  test(`${JSON.stringify(source)} has ${scope}`, async () => {
    const { tokens, open } = await tokenize(source);
    assert.ok(tokens.some((t) => t.text === text && t.scope.startsWith(scope)), JSON.stringify(tokens));
    assert.equal(open, 0);
  });
}

test("each word and symbol of the lexer is one token", async () => {
  const literals = [...read("grammar/IshLexer.g4").matchAll(/^[A-Z_]+ *: '([^']+)';/gm)].map((match) => match[1]);
  assert.ok(literals.length > 50);
  for (const literal of literals.filter((l) => !/^[()[\]]$|^\??\.$/.test(l))) {
    const { tokens } = await tokenize(`a ${literal} (b)`);
    assert.match(tokens.find((t) => t.text === literal)?.scope ?? "", /^(keyword|storage|constant|punctuation)/, literal);
  }
});

test("the examples and the manual have nothing invalid or left open", async () => {
  const scripts = fs.readdirSync(path.join(repository, "examples")).filter((name) => name.endsWith(".ish"));
  const snippets = [...(read("docs/language.md") + read("docs/builtins.md")).matchAll(/^```ish\n(.*?)^```/gms)];
  assert.ok(scripts.length > 0 && snippets.length > 0);
  for (const source of [...scripts.map((name) => read(`examples/${name}`)), ...snippets.map((match) => match[1])]) {
    const { tokens, open } = await tokenize(source);
    assert.deepEqual([open, tokens.filter((t) => t.scope.startsWith("invalid"))], [0, []], source);
  }
});
