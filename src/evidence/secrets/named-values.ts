import type { Secret, Span } from "./mask.ts";
import { isPlaceholder } from "./placeholder.ts";

// A password has no form of its own. It is told by the name that it is given, and by its file:
// in settings nearly any value is one, and in code only a string that is unlike a word.

const PASSWORD = "pass(?:word|wd|phrase)?|pwd";
const KEY_OF =
  "api|access|account|app|auth|client|encryption|license|master|private|secret|signing";
const KEY = `secret|token|credentials?|auth(?:ident)?|(?:${KEY_OF})[_.-]?key(?:_base|-data)?`;
const NAME = `${PASSWORD}|${KEY}`;
const SUFFIX = "(?:[_.-]?(?:[0-9]|prod|production|live|staging|dev|old|new|value|b64|base64))?";

/** What stands between a name and its value. */
const LINKS = [
  // As in <add key="Password" value="…">, and in a list of variables.
  String.raw`["']?,?\s{1,40}["']?value["']?[ \t]*[:=]`,
  String.raw`:[ \t]*[|>][-+]?\r?\n`,
  String.raw`[ \t]*:[ \t]*&?[a-z]{3,9}[ \t]+=`,
  String.raw`(?:\\?["'])?[\])]?[ \t]*(?:[:?]=|=>|[!=]==?|\?\?|\|\||[:=])`,
  String.raw`["'],|[>(]|[ \t]`,
];
const ASSIGNMENT = new RegExp(String.raw`(${NAME})${SUFFIX}(${LINKS.join("|")})[ \t]*`, "gi");
const IS_PASSWORD = new RegExp(`^(${PASSWORD})$`, "i");

const STARTS = [
  "pass|Pass|PASS|pwd|Pwd|PWD|secret|Secret|SECRET|token|Token|TOKEN",
  "cred|Cred|CRED|auth|Auth|AUTH|Key|KEY|[_.ehinprst-]key",
];
/** `\B?` changes no match. It keeps ripgrep from listing every spelling of what follows. */
const ENDS = String.raw`\B?(?i:word|wd|phrase|entials?|ident|_base|-data)?(?i:${SUFFIX})`;

/** The hints for these rules. */
export const NAME_HINTS = [
  String.raw`(${STARTS.join("|")})${ENDS}[\\"'\])]*[ \t]*([:=>(,!?|"'#]|value|\r?$|[ \t]\S+[ \t]*\r?$)`,
  String.raw`IDENTIFIED BY|identified by|(Bearer|Basic) [\w+/.=-]{20}`,
];

const QUOTED = /"((?:[^"\\\n]|\\.){0,9000})"|'((?:''|[^'\\\n]|\\.){0,9000})'|`([^`\n]{0,9000})`/y;
/** A string within a string of JSON, as in a notebook's cell. */
const ESCAPED = /\\"[^"\\\n]{1,9000}\\"/y;
const WORD = /[^\s,;&|<()"'`\\\]}]{1,1000}(?![^\s,;&|<)"'`\\\]}])/y;
const SHELL_WORD = /\$\{[^}\n]*\}|[^\s;&|<>()"'`]{1,4000}/y;
const REST_OF_LINE = /\S(?:.*?\S)??(?=[ \t]+#|[ \t]*$)/my;
const ELEMENT_TEXT = /[^<\n]{1,4000}(?=<\/)/y;

/** Secrets that stand within a longer value. The group is the secret. */
const WITHIN = [
  /\b(?:Server|Host|Source|User I[Dd]|U[Ii][Dd]|AccountName|Endpoint)=[^"'\n]{0,300}?; ?(?:Password|P[Ww][Dd]|(?:Account|SharedAccess)Key)=([^;\s"'`<\\]+)/dg,
  /:\/\/[^\s"'`]{1,300}?[?&;](?:password|pwd|(?:client_)?secret|(?:access_)?token|api_?key)=([\w%.~!*+/=-]{6,})/dgi,
  /\bIDENTIFIED BY '([^'\s\\]+)'/dgi,
  /\b(?:Bearer|Basic) ((?=[\w+/.-]{0,99}\d)[\w+/.=-]{20,})/dg,
];

const FILES = {
  test: /(^|\/)(tests?|spec|__tests__)\/.*\.\w+$|[._](test|spec)\.\w+$|(^|\/)test_[^/]*$/i,
  /** A test that is not masked may compare what these hold. */
  fixture: /(^|\/)(_*(fixtures?|snapshots|mocks)_*|test_?data)\//i,
  /** Where `password` is a label or a package. */
  words:
    /(^|\/)(locales?|i18n|l10n|lang|translations?|values[\w-]*)\/|(^|\/)(messages[^/]*|package|composer|[^/]*lock)\.\w+$/i,
  yaml: /\.ya?ml$/i,
  lines: /\.(properties|ini|cfg|conf|cnf)$|(^|\/)(\.?[a-z]*rc|\.?\w*config|credentials)$/i,
  shell:
    /\.(sh|bash|zsh|bat|cmd|service)$|(^|[/.])env([.\-_]\w+)?$|(^|\/)((Docker|Make|Proc)file[^/]*|\.\w*(profile|shenv|shrc))$/,
  quoted: /\.(json[c5]?|toml|xml|config|tf|hcl|sql)$/i,
  prose: /\.(md|mdx|rst|txt|log|http)$/i,
};
const SYNTAXES = ["yaml", "shell", "lines", "quoted", "prose"] as const;
const VARIANT = /\.(example|sample|template|dist|erb|j2|tmpl|tpl|in|local|bak|old|orig|inert)$/i;

type Syntax = (typeof SYNTAXES)[number] | "code";

/** How little a value needs to count as a secret, from least to most. */
type Setting = "settings" | "code" | "test";

export function findNamedValues(text: string, path: string): Secret[] {
  const names = [path, path.replace(VARIANT, "")];
  const syntax = SYNTAXES.find((kind) => names.some((name) => FILES[kind].test(name))) ?? "code";
  const isSettings = syntax !== "code" && syntax !== "prose" && !FILES.words.test(path);
  const usual = isSettings ? "settings" : FILES.test.test(path) ? "test" : "code";
  const setting = FILES.fixture.test(path) ? "test" : usual;

  const spans = [
    ...Array.from(text.matchAll(ASSIGNMENT), (match) => secretAfter(match, syntax, setting)),
    ...WITHIN.flatMap((rule) => Array.from(text.matchAll(rule), ({ indices }) => indices?.[1])),
    ...(syntax === "yaml" ? findSecretData(text) : []),
  ];
  return spans.flatMap((span) => (span && !isPlaceholder(text.slice(...span)) ? [[span]] : []));
}

function secretAfter(match: RegExpExecArray, syntax: Syntax, setting: Setting): Span | undefined {
  const { input: text, index, 0: whole, 1: word = "", 2: link = "" } = match;
  const before = text.slice(Math.max(0, index - 100), index);
  const start = /[\w.-]*$/.exec(before)?.[0] ?? "";
  const name = start + word;
  const opening = /(?:^|\n)[ \t#;-]*((?:export|set|ENV|ARG) +)?["']?$/.exec(
    before.slice(0, before.length - start.length),
  );
  const startsLine = opening !== null;
  if (!names(name, link, opening, syntax)) return undefined;

  const found = valueAt(text, index + whole.length, link, startsLine, syntax);
  if (!found) return undefined;
  const span = withoutVariable(text, found.span);
  const value = text.slice(...span);
  // A shell runs or expands what follows a dollar sign, and a review must see that.
  if (syntax === "shell" && text[span[0] - 1] !== "'" && /\$[\w(]|`/.test(value)) return undefined;
  const strictness = setting === "settings" && !found.isWhole ? "code" : setting;
  return isSecret(value, name, IS_PASSWORD.test(word), strictness) ? span : undefined;
}

/** Ordinary words, and the names of secrets that are kept elsewhere. */
const OTHER_NAME = /(by|com|sur|over|under|multi|render)_?pass$|^existing|pull_?secret$/i;

const NGINX_ROUTE = /^(proxy|\w*[cs]gi|grpc|memcached)_pass$/;

/** Whether this name, followed by this link, gives a value to a secret. */
function names(name: string, link: string, opening: string[] | null, syntax: Syntax): boolean {
  if (OTHER_NAME.test(name)) return false;
  if (link === "(") return /(^|\.)(set|with)\w+$/.test(name);
  if (link === ">") return syntax === "quoted";
  if (/^["'],$/.test(link)) return name === name.toUpperCase();
  // As in SQL's PASSWORD '…', a Dockerfile's ENV and Redis's requirepass.
  if (link.trim() || syntax === "quoted") return true;
  if (syntax === "shell") return Boolean(opening?.[1]);
  return syntax === "lines" && opening !== null && !NGINX_ROUTE.test(name);
}

/** `isWhole` unless it is a word picked from a longer line, which may be anything. */
function valueAt(text: string, at: number, link: string, startsLine: boolean, syntax: Syntax) {
  const read = (pattern: RegExp, isWhole: boolean, margin = 0) => {
    pattern.lastIndex = at;
    const value = pattern.exec(text)?.[0];
    return value ? { span: [at + margin, at + value.length - margin] as Span, isWhole } : undefined;
  };
  if (link === ">") return read(ELEMENT_TEXT, true);
  if (/^(?:["'`]|\\")/.test(text.slice(at, at + 2))) {
    const quoted = read(QUOTED, true, 1) ?? read(ESCAPED, true, 2);
    // In "password=" + word + "…", the quotation mark closes a string.
    const isBetween = quoted && /^\s*[+,.)\];}].*[+,.([{:=]\s*$/.test(text.slice(...quoted.span));
    return isBetween || (text[at] === "`" && syntax === "shell") ? undefined : quoted;
  }
  if (syntax === "code" || syntax === "quoted") return undefined;
  if (!link.trim()) return read(/\S+(?=[ \t]*$)/my, true);
  if (syntax === "prose" || !(startsLine || /value/.test(link))) return read(WORD, false);
  if (syntax === "lines") return read(REST_OF_LINE, true);
  if (syntax === "shell" || link.endsWith("=")) return read(SHELL_WORD, true);

  // In YAML an anchor may come first, and a tag, an alias or a collection is no value.
  at += /^&[\w-]+ +/.exec(text.slice(at, at + 100))?.[0].length ?? 0;
  if (/["']/.test(text.charAt(at))) return read(QUOTED, true, 1);
  if (/[!*&|>[{#]/.test(text.charAt(at))) return undefined;
  return startsLine ? read(REST_OF_LINE, true) : read(WORD, true);
}

/** Of `${PASSWORD:-fallback}`, the fallback. */
function withoutVariable(text: string, [start, end]: Span): Span {
  const head = /^\$\{[\w.]+:[-=]?(?=[^?${}][^${}]*\}$)/.exec(text.slice(start, end))?.[0];
  return head ? [start + head.length, end - 1] : [start, end];
}

const NO_SECRET = [
  // A path, an address, a version, an account on a blockchain.
  String.raw`^(~|\.{0,2})(/[a-z_.-][\w.-]{0,18})+$|^\w+://|^[\^~>=<v ]*\d+\.[\d.x]+$|^0x[\da-f]{40}$`,
  // A regular expression, a call, a member.
  String.raw`^\^.*\$$|\[[^\]]*\w-\w[^\]]*\][+*{]|^[\w.]+[([].*[)\]][;,]?$`,
  String.raw`^([a-z_]+\.)+\w*(${NAME})[;,]?$`,
  // A label or a description.
  String.raw`^(?=.*\s).*\b(pass|secret|token|key)`,
];
const IS_NO_SECRET = new RegExp(NO_SECRET.join("|"), "i");
const OF_A_SERVICE =
  /^(.*[_.])?(db|database|admin|root|smtp|mail|ftp|ldap|redis|mysql|pg)[_.]?pass/i;

function isSecret(value: string, name: string, isPassword: boolean, setting: Setting): boolean {
  if (IS_NO_SECRET.test(value)) return false;
  // As in `auth: kerberos`, which chooses how to log in.
  if (/(^|[_.-])auth$/i.test(name) && /^[a-z]{1,12}([_-][a-z]{1,12})*2?$/i.test(value))
    return false;
  if (setting === "settings") return isPassword ? value.length >= 5 : /^\S{8,}$/.test(value);
  if (/[^!-~]/.test(value) || !/[a-z]/i.test(value)) return false;
  // A test's passwords are made up, and what it proves may rest on their letters.
  if (!isPassword || setting === "test") return value.length >= 16 && /\d/.test(value);
  const isWord = !/\d|.[!@#$%^&*]/.test(value);
  return value.length >= 6 && (!isWord || (OF_A_SERVICE.test(name) && !/pass/i.test(value)));
}

/** Every value of a Kubernetes Secret, whatever its name. */
function findSecretData(text: string): Span[] {
  const spans: Span[] = [];
  let offset = 0;
  for (const document of text.split(/^(?=---)/m)) {
    const blocks = /^kind: *["']?Secret\b/m.test(document)
      ? document.matchAll(/^(?:data|stringData):[ \t]*\r?\n(?:(?:[ \t#].*)?\r?(?:\n|$(?!\n)))+/gm)
      : [];
    for (const block of blocks) {
      const values = /^[ \t]+[\w.-]+: +["']?([^\s"'|>!*&{[#][^\s"']*)["']?(?: +#.*)?\r?$/dgm;
      for (const { indices } of block[0].matchAll(values)) {
        const [start = 0, end = 0] = indices?.[1] ?? [];
        spans.push([offset + block.index + start, offset + block.index + end]);
      }
    }
    offset += document.length;
  }
  return spans;
}
