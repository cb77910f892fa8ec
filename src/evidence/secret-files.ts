/** A repository's settings may hold a token, in a remote's address or in a header. */
const SECRET_FOLDER = /(^|\/)\.(git|ssh|gnupg)\//i;

const DATA = "(ya?ml|json|toml|ini|properties|xml|conf|cfg|txt)";

const SECRET_FILES = [
  String.raw`\.env([.\-_][^/]*)?|\.envrc|\.dev\.vars(\.[^/]+)?|\.flaskenv`,
  String.raw`[^/]*\.env(\.(local|dev|development|stag(e|ing)|prod|production|test|secrets?))?`,
  String.raw`[^/]*\.(pem|key|p8|p12|pfx|ppk|jks|keystore|keytab|kdbx|ovpn)`,
  String.raw`[^/]*\.(tfstate(\.\d+)?|tfvars(\.json)?|tfplan)|\.terraformrc|credentials\.tfrc\.json`,
  "id_(rsa|dsa|ecdsa|ed25519)(_sk)?",
  String.raw`\.npmrc|\.yarnrc|\.pypirc|[._]netrc|\.pgpass|\.my\.cnf|\.htpasswd`,
  String.raw`\.git-credentials|\.dockercfg|\.s3cfg|\.boto|\.vault[-_](token|pass(word)?(\.txt)?)`,
  String.raw`\.secrets?|\.?(secrets?|credentials)(\.(local|dev|staging|prod|production))?\.${DATA}`,
  String.raw`(client_secret|service[-_]account)[^/]*\.json|[^/]*(_credentials|oauth_creds)\.json`,
  String.raw`([^/]*[.\-_])?kubeconfig(\.${DATA})?|\.kube/config|\.docker/config\.json`,
  String.raw`\.(aws|cargo|gem)/credentials|\.?gh/hosts\.yml|rclone\.conf`,
  String.raw`(\.codex|\.grok|\.?composer|opencode)/auth\.json`,
  String.raw`\.[a-z_]+_history`,
];

/** A backup holds what its original held. */
const COPY = String.raw`(\.(bak|backup|old|orig|save|swp|tmp|copy|\d+)|~| (- )?copy| \(?\d+\)?)*`;
const SECRET_FILE = new RegExp(`(^|/)(${SECRET_FILES.join("|")})${COPY}$`, "i");

const TEMPLATE = /[.\-_](example|sample|template|dist|pub)(\.env)?$|(^|\/)(example|sample)\.env$/i;

/** A module such as `.env.js`, a workflow and a chart's template are code: they are only masked. */
const CODE = /\.([cm]?[jt]sx?|py|rb|php|go)$|(^|\/)(\.github\/workflows|templates)\/[^/]+\.ya?ml$/i;

/** Whether files of this name hold secrets by convention. `.env.example` does not. */
export function holdsSecrets(path: string): boolean {
  if (SECRET_FOLDER.test(path)) return !TEMPLATE.test(path);
  return SECRET_FILE.test(path) && !TEMPLATE.test(path) && !CODE.test(path);
}

/** Whether all that is in this folder is secret, as in `.ssh` or any folder under it. */
export function isSecretFolder(path: string): boolean {
  return SECRET_FOLDER.test(`${path}/`);
}
