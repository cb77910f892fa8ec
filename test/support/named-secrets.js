const word = ["k9Xw", "2mQz7"].join("");
const long = `${word}Lp4Rt8Vb1Nc5`;

/** Files by name, with each secret that only its name gives away between « and ». */
export const namedSecrets = [
  ["database.yml", "production:\n  password: «swordfish» # rotate\n  pool: 5"],
  ["database.yml", `  password: &db "«${word} #1»"\r\n  user: shop`],
  ["database.yml.erb", `db: { password: «${word}», user: shop }`],
  ["config.yaml", `password: |\n  «${word}»\njwt_secret: «somethinglonger»`],
  ["compose.yaml", `  - POSTGRES_PASSWORD=«swordfish»\n  - "REDIS_PASS=«${word}»"`],
  ["pod.yaml", "- name: DB_PASSWORD\n  value: «swordfish»\n- name: DB_HOST\n  value: primary"],
  ["db.yaml", "kind: Secret\ndata:\n  dsn: «c2hvcDpzaG9w»\n---\nkind: Map\ndata:\n  dsn: primary"],
  ["cluster.yaml", `    client-key-data: «${long}==»`],
  [".yarnrc.yml", `nodeLinker: pnp\nnpmAuthToken: «${long}»\nnpmAuthIdent: "«shop:${word}»"`],
  ["application.properties", "spring.datasource.password=«!sword fish»\nserver.port=8080"],
  ["application.properties", `mail.password=\${MAIL_PASSWORD:«${word}»}`],
  ["redis.conf", "requirepass «swordfish»\nport 6379"],
  ["settings.ini", "[db]\npwd = «pa$$-phrase9»"],
  ["config.toml", 'password = "«swordfish»"'],
  ["config.json", `{ "dbPassword": "«sword\\"fish»", "apiKey": "«${word}»", "user": "shop" }`],
  ["appsettings.json", '{ "Db": "Server=db;User Id=shop;Password=«swordfish»;Pooling=true" }'],
  ["settings.xml", "<password>«swordfish»</password>"],
  ["web.config", '<add key="SmtpPassword" value="«swordfish»" />'],
  ["main.tf", 'master_password = "«swordfish»"\nadmin_password = var.password'],
  ["users.sql", "CREATE USER a PASSWORD '«swordfish»';\nCREATE USER b IDENTIFIED BY '«marlin»';"],
  ["deploy.sh", `export PGPASSWORD=«swordfish»; mysql --password=«${word}» shop`],
  ["Dockerfile", "ENV DB_PASSWORD «swordfish»"],
  [".env.example", `API_TOKEN=«${long}»`],
  ["README.md", `curl -H "Authorization: Bearer «${long}»" "https://shop.io/?token=«${word}»"`],
  ["db.ts", `const password: string = "«${word}»";\nconst secret = env.JWT_SECRET ?? '«${long}»';`],
  ["settings.py", `DB_PASSWORD = "«swordfish»"\nkey = getenv("API_KEY", "«${long}»")`],
  ["Db.java", `source.setPassword("«${word}»");`],
  ["client.test.js", `connect({ apiKey: "«${long}»" });`],
];
