/**
 * These say how the user reaches a remote or where their own config is. Every other `GIT_*` may point at another
 * repository.
 */
const KEPT =
  /^GIT_(EXEC_PATH|CEILING_DIRECTORIES|SSH.*|SSL_.*|PROXY_.*|CONFIG_(GLOBAL|SYSTEM|NOSYSTEM|COUNT|KEY_\d+|VALUE_\d+))$/;

export type GitSettings = Record<string, string>;

/** Settings that could run a program, write to the repository or change the output. */
const NEUTRAL: GitSettings = {
  'core.fsmonitor': '',
  'core.hooksPath': '/dev/null',
  'core.quotePath': 'false',
  'color.ui': 'never',
  'diff.relative': 'false',
  'diff.orderFile': '/dev/null',
  'diff.ignoreSubmodules': 'dirty',
  'fetch.recurseSubmodules': 'false',
  'gc.auto': '0',
  'i18n.logOutputEncoding': 'UTF-8',
  'log.follow': 'false',
  'log.showRoot': 'true',
  'log.showSignature': 'false',
  'maintenance.auto': 'false',
  'protocol.ext.allow': 'never',
  'status.submoduleSummary': 'false',
  'submodule.recurse': 'false',
};

/** The environment for one git process. Settings go through it, since `-c` cannot spell a key that holds `=`. */
export function gitEnvironment(settings: GitSettings, network: boolean): NodeJS.ProcessEnv {
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^GIT_/i.test(name) || KEPT.test(name)),
  );
  let count = Number(env.GIT_CONFIG_COUNT) || 0;
  for (const [key, value] of Object.entries({ ...NEUTRAL, ...settings })) {
    env[`GIT_CONFIG_KEY_${count}`] = key;
    env[`GIT_CONFIG_VALUE_${count++}`] = value;
  }
  return {
    ...env,
    GIT_CONFIG_COUNT: String(count),
    GIT_LITERAL_PATHSPECS: '1',
    GIT_OPTIONAL_LOCKS: '0',
    GIT_TERMINAL_PROMPT: '0',
    GIT_ASKPASS: '',
    SSH_ASKPASS_REQUIRE: 'never',
    GCM_INTERACTIVE: 'never',
    LC_ALL: 'C',
    // A partial clone would fetch what it lacks. An empty list of protocols stops versions that do not know the first
    // variable.
    ...(network ? {} : { GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: '' }),
  };
}
