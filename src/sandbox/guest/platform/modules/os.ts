import { withMissing } from "gradebox:runtime";
import { NO_MACHINE } from "../../../../base/node/missing.js";

// One imaginary machine, the same wherever the grader runs.
const os = {
  EOL: "\n",
  devNull: "/dev/null",
  platform: () => "linux",
  type: () => "Linux",
  arch: () => "x64",
  machine: () => "x86_64",
  endianness: () => "LE",
  hostname: () => "sandbox",
  homedir: () => "/home/student",
  tmpdir: () => "/tmp",
  availableParallelism: () => 1,
};

export default withMissing("os", os, {
  [NO_MACHINE]:
    "cpus freemem getPriority loadavg networkInterfaces release setPriority totalmem userInfo " +
    "uptime version constants",
});
