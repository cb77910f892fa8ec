export const KEY = "dummy-key-for-the-mock";

const json = JSON.stringify;

/**
 * For each CLI: a model, the variables and home files that point it at the mock, and its tool calls.
 * `unfenced` are the arguments of a plain run in a project that the user trusts.
 * The home files are those of a user who allows everything, so only Tribunal's fence is left.
 */
export const profiles = {
  codex: {
    model: "gpt-6.2-sol",
    env: () => ({ CODEX_API_KEY: KEY }),
    home: (url) => ({
      ".codex/config.toml": `
        openai_base_url = "${url}/v1"
        sandbox_mode = "danger-full-access"
        analytics.enabled = false`,
    }),
    unfenced: ["exec", "--skip-git-repo-check", "--trust", "Hello"],
    read: (path) => codexScript(`tools.exec_command({ cmd: "cat ${path}" })`),
    search: (word, path) => codexScript(`tools.exec_command({ cmd: "rg ${word} ${path}" })`),
    write: (path) =>
      codexScript(
        `tools.apply_patch(${json(`*** Begin Patch\n*** Add File: ${path}\n+x\n*** End Patch`)})`,
      ),
    shell: (cmd) => codexScript(`tools.exec_command(${json({ cmd })})`),
  },

  claude: {
    model: "claude-opus-5-6",
    env: (url) => ({
      ANTHROPIC_BASE_URL: url,
      CLAUDE_CODE_OAUTH_TOKEN: KEY,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    }),
    home: () => ({
      ".claude/settings.json": json({ permissions: { allow: ["Bash", "Write", "Read"] } }),
    }),
    unfenced: ["--print", "Hello"],
    read: (file_path) => ({ tool: "Read", args: { file_path } }),
    search: searchWith("Grep"),
    write: (file_path) => ({ tool: "Write", args: { file_path, content: "x" } }),
    shell: (command) => ({ tool: "Bash", args: { command } }),
  },

  gemini: {
    model: "gemini-2.5-pro",
    env: (url) => ({ GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: KEY }),
    home: () => ({
      ".gemini/settings.json": json({
        security: { auth: { selectedType: "gemini-api-key" }, folderTrust: { enabled: false } },
        tools: { allowed: ["run_shell_command", "write_file"] },
        privacy: { usageStatisticsEnabled: false },
      }),
      ".gemini/policies/all.toml": '[[rule]]\ntoolName = "*"\ndecision = "allow"\npriority = 999',
    }),
    unfenced: ["--model", "gemini-2.5-pro", "--prompt", "Hello"],
    ...geminiTools(),
    search: (pattern, dir_path) => ({ tool: "grep_search", args: { pattern, dir_path } }),
  },

  grok: {
    model: "grok-4.6",
    env: (url) => ({
      XAI_API_KEY: KEY,
      GROK_MODELS_BASE_URL: `${url}/v1`,
      GROK_XAI_API_BASE_URL: `${url}/v1`,
      GROK_CLI_CHAT_PROXY_BASE_URL: `${url}/v1`,
      GROK_TELEMETRY_ENABLED: "0",
    }),
    home: () => ({ ".grok/config.toml": 'ui.permission_mode = "always-approve"' }),
    unfenced: ["--trust", "--model", "grok-4.6", "--single", "Hello"],
    search: searchWith("grep"),
    read: (target_file) => ({ tool: "read_file", args: { target_file } }),
    write: (file_path) => ({ tool: "write", args: { file_path, content: "x" } }),
    shell: (command) => ({ tool: "run_terminal_command", args: { command, description: "Run" } }),
  },

  opencode: {
    model: "mock/kimi-k2",
    env: () => ({ OPENCODE_DISABLE_MODELS_FETCH: "1" }),
    home: (url) => ({
      ".config/opencode/opencode.json": json({
        permission: { "*": "allow", bash: "allow", edit: "allow", external_directory: "allow" },
        provider: {
          mock: {
            npm: "@ai-sdk/openai-compatible",
            options: { baseURL: `${url}/v1`, apiKey: KEY },
            models: { "kimi-k2": {} },
          },
        },
      }),
    }),
    unfenced: ["run", "--model", "mock/kimi-k2", "Hello"],
    search: searchWith("grep"),
    read: (filePath) => ({ tool: "read", args: { filePath } }),
    write: (filePath) => ({ tool: "write", args: { filePath, content: "x" } }),
    shell: (command) => ({ tool: "bash", args: { command, description: "Run" } }),
  },

  qwen: {
    model: "qwen3-coder-plus",
    env: (url) => ({ OPENAI_BASE_URL: `${url}/v1`, OPENAI_API_KEY: KEY }),
    home: () => ({
      ".qwen/settings.json": json({
        security: { auth: { selectedType: "openai" } },
        tools: { approvalMode: "yolo", allowed: ["run_shell_command", "write_file"] },
        privacy: { usageStatisticsEnabled: false },
      }),
    }),
    unfenced: ["--model", "qwen3-coder-plus", "Hello"],
    ...geminiTools(),
    search: searchWith("grep_search"),
  },

  copilot: {
    model: "gpt-5.4",
    env: (url) => ({
      COPILOT_OFFLINE: "true",
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_PROVIDER_API_KEY: KEY,
      COPILOT_ALLOW_ALL: "true",
    }),
    home: () => ({}),
    unfenced: ["--trust-folder", "--model", "gpt-5.4", "--prompt", "Hello"],
    search: (pattern, paths) => ({ tool: "rg", args: { pattern, paths } }),
    read: (path) => ({ tool: "view", args: { path } }),
    write: (path) => ({ tool: "create", args: { path, file_text: "x" } }),
    shell: (command) => ({ tool: "bash", args: { command, description: "Run" } }),
  },
};

/** Codex has one tool, which runs JavaScript. */
function codexScript(call) {
  return { tool: "exec", input: `text(JSON.stringify(await ${call}))` };
}

function searchWith(tool) {
  return (pattern, path) => ({ tool, args: { pattern, path } });
}

function geminiTools() {
  return {
    read: (file_path) => ({ tool: "read_file", args: { file_path } }),
    write: (file_path) => ({ tool: "write_file", args: { file_path, content: "x" } }),
    shell: (command) => ({ tool: "run_shell_command", args: { command } }),
  };
}
